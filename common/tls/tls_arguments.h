// --cert, --key and --no-tls, as every program that listens takes them.
#pragma once

#include "common/tls/tls_identity.h"

typedef struct {
    char *certificate, *key;
    bool off;
} TlsArguments;

// Rows for a table of options.
// clang-format off
#define TLS_CERTIFICATE_OPTIONS(arguments) \
    {"cert", OPTION_TEXT, &(arguments).certificate, "FILE", \
     .help = "a certificate and its chain, in PEM form, in place of a self-made one"}, \
    {"key", OPTION_TEXT, &(arguments).key, "FILE", .help = "the private key of --cert"}
#define TLS_OFF_OPTION(flag) \
    {"no-tls", OPTION_FLAG, &(flag), .help = "do not encrypt: anyone on the network can read along"}
// clang-format on

bool tls_arguments_check(const TlsArguments *arguments, GError **error);

// Sets the identity that checked arguments ask for: NULL for --no-tls, that of --cert, or else the
// one kept in `own_key_path`. If only this machine can connect, one that cannot be kept will do.
bool tls_arguments_load(const TlsArguments *arguments, const char *own_key_path, bool loopback_only,
                        TlsIdentity **identity, GError **error);
