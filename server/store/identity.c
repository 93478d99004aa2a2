#include "server/store/identity.h"

#include <sodium.h>
#include <string.h>

Identity identity_of(const char *name_key, const uint8_t *token, size_t token_size) {
    Identity identity;
    crypto_generichash(identity.bytes, sizeof identity.bytes, (const uint8_t *)name_key,
                       strlen(name_key), token, token_size);
    return identity;
}

Identity identity_draw(void) {
    Identity identity;
    randombytes_buf(identity.bytes, sizeof identity.bytes);
    return identity;
}

bool identity_equal(const Identity *one, const Identity *other) {
    return sodium_memcmp(one->bytes, other->bytes, sizeof one->bytes) == 0;
}
