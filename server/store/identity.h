// A one-way mark of who somebody is: of a guest's name and token, or of a registered name.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[16];
} Identity;

// With no token, a registered player's.
Identity identity_of(const char *name_key, const uint8_t *token, size_t token_size);
bool identity_equal(const Identity *one, const Identity *other);
