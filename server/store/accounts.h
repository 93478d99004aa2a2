// Registered names, in the store.
#pragma once

#include "common/base/limits.h"
#include "common/net/proof.h"
#include "common/store/store.h"
#include "server/store/identity.h"

typedef struct {
    char name[4 * MAX_NAME_CHARACTERS + 1];
    uint8_t public_key[PUBLIC_KEY_BYTES];
    Identity identity;
} StoredAccount;

// False if there is none, or with the error set.
bool accounts_find(Store *store, const char *name, StoredAccount *account, GError **error);
// The matches that were played as `guest` become the account's.
bool accounts_add(Store *store, const StoredAccount *account, const Identity *guest,
                  GError **error);
bool accounts_set_key(Store *store, const StoredAccount *account, GError **error);
// With its ratings and its history. Its matches stay in the histories of its rivals.
bool accounts_remove(Store *store, const StoredAccount *account, GError **error);
