#include "common/net/proof.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "common/base/text.h"
#include "common/tls/fingerprint.h"

// Fixed here, as stored accounts depend on them.
enum {
    ARGON2_PASSES = 2,
    ARGON2_MEMORY_BYTES = 64 * 1024 * 1024
};

static void append_identity(GString *out, const uint8_t *server_id, const char *name) {
    g_autofree char *key = text_name_key(name);
    g_string_append_len(out, (const char *)server_id, SERVER_ID_BYTES);
    g_string_append(out, key);
}

ProofKey proof_derive_key(const char *password, const uint8_t *server_id, const char *name) {
    g_autoptr(GString) identity = g_string_new("");
    append_identity(identity, server_id, name);
    uint8_t salt[crypto_hash_sha256_BYTES]; // Argon2 takes the first 16 bytes
    crypto_hash_sha256(salt, (const uint8_t *)identity->str, identity->len);
    // Keyboards and editors differ in how they write accents, and add spaces unseen.
    g_autofree char *valid = g_utf8_make_valid(password, -1);
    g_autofree char *tidy = g_strstrip(g_utf8_normalize(valid, -1, G_NORMALIZE_NFC));
    ProofKey key;
    if (crypto_pwhash(key.bytes, sizeof key.bytes, tidy, strlen(tidy), salt, ARGON2_PASSES,
                      ARGON2_MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13) != 0)
        g_error("There is not enough memory to derive a key from the password");
    return key;
}

void proof_public_key(const ProofKey *key, uint8_t public_key[PUBLIC_KEY_BYTES]) {
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, secret, key->bytes);
}

static GString *claim_bytes(const Claim *claim) {
    GString *bytes = g_string_new("");
    g_string_append_printf(bytes, "parlor %s%s\n", claim->purpose,
                           claim->certificate ? " tls" : "");
    append_identity(bytes, claim->server_id, claim->name);
    g_string_append_len(bytes, (const char *)claim->nonce, NONCE_BYTES);
    if (claim->certificate)
        g_string_append_len(bytes, (const char *)claim->certificate, FINGERPRINT_BYTES);
    return bytes;
}

void proof_sign(const ProofKey *key, const Claim *claim, uint8_t signature[SIGNATURE_BYTES]) {
    uint8_t public_key[PUBLIC_KEY_BYTES], secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key, secret, key->bytes);
    g_autoptr(GString) bytes = claim_bytes(claim);
    crypto_sign_detached(signature, NULL, (const uint8_t *)bytes->str, bytes->len, secret);
}

bool proof_verify(const uint8_t public_key[PUBLIC_KEY_BYTES], const Claim *claim,
                  const uint8_t *signature, size_t signature_size) {
    g_autoptr(GString) bytes = claim_bytes(claim);
    return signature_size == SIGNATURE_BYTES &&
           crypto_sign_verify_detached(signature, (const uint8_t *)bytes->str, bytes->len,
                                       public_key) == 0;
}
