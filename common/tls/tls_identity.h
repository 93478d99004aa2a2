// A server's key and certificate: its own making, or the host's.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/tls/fingerprint.h"

// Plain data that owns the context.
typedef struct {
    SSL_CTX *context;
    Fingerprint fingerprint;
    bool self_signed; // so browsers warn of it
} TlsIdentity;

// A new key and a certificate that it signs, as one PEM text. The caller frees it.
char *tls_identity_make_pem(void);
// From such a text. `origin` names its place in an error.
TlsIdentity *tls_identity_from_pem(const char *pem, const char *origin, GError **error);
// The certificate's file may go on with its chain.
TlsIdentity *tls_identity_from_files(const char *certificate, const char *key, GError **error);
// From a file of mode 0600 that is made on first use. With no path, it is not kept.
TlsIdentity *tls_identity_kept_in(const char *path, GError **error);

void tls_identity_free(TlsIdentity *identity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TlsIdentity, tls_identity_free)
