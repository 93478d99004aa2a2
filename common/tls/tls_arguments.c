#include "common/tls/tls_arguments.h"

#include "common/base/error.h"

bool tls_arguments_check(const TlsArguments *arguments, GError **error) {
    if (arguments->off && (arguments->certificate || arguments->key))
        return error_usage(error, "Give --no-tls or --cert and --key, not both.");
    return !arguments->certificate == !arguments->key ||
           error_usage(error, "--cert and --key go together. They may name the same file.");
}

bool tls_arguments_load(const TlsArguments *arguments, const char *own_key_path, bool loopback_only,
                        TlsIdentity **identity, GError **error) {
    if (arguments->off)
        *identity = NULL;
    else if (arguments->certificate)
        *identity = tls_identity_from_files(arguments->certificate, arguments->key, error);
    else if (!(*identity = tls_identity_kept_in(own_key_path, loopback_only ? NULL : error)) &&
             loopback_only)
        *identity = tls_identity_kept_in(NULL, error);
    return arguments->off || *identity;
}
