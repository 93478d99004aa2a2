// A one-way mark of who somebody is: of a guest's name and token, or an account's own.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[16];
} Identity;

// With no token, that of an account from version 1 of the store.
Identity identity_of(const char *name_key, const uint8_t *token, size_t token_size);
// For a new account, which so inherits nothing from an earlier owner of its name.
Identity identity_draw(void);
bool identity_equal(const Identity *one, const Identity *other);
