// What a certificate is known by: SHA-256 hashes of it and of its key.
#pragma once

#include <openssl/types.h>
#include <stdint.h>

enum {
    FINGERPRINT_BYTES = 32,
    FINGERPRINT_DIGITS = 2 * FINGERPRINT_BYTES
};

typedef struct {
    uint8_t certificate[FINGERPRINT_BYTES]; // of its DER form; logins are bound to this
    char key[FINGERPRINT_DIGITS + 1];       // of its public key, in hex; clients remember this
} Fingerprint;

Fingerprint fingerprint_of(const X509 *certificate);
