#include "common/tls/fingerprint.h"

#include <openssl/x509.h>
#include <sodium.h>

Fingerprint fingerprint_of(const X509 *certificate) {
    Fingerprint fingerprint = {0};
    uint8_t key[FINGERPRINT_BYTES] = {0};
    X509_digest(certificate, EVP_sha256(), fingerprint.certificate, NULL);
    X509_pubkey_digest(certificate, EVP_sha256(), key, NULL);
    sodium_bin2hex(fingerprint.key, sizeof fingerprint.key, key, sizeof key);
    return fingerprint;
}
