// Registered names and their ratings, in the store.
#pragma once

#include "parlor.pb-c.h"
#include "server/auth/player.h"
#include "server/store/store.h"

typedef struct {
    char name[4 * MAX_NAME_CHARACTERS + 1];
    uint8_t public_key[PUBLIC_KEY_BYTES];
} Account;

// False if there is none, or with the error set.
bool accounts_find(Store *store, const char *name, Account *account, GError **error);
// The player's matches as a guest become the account's.
bool accounts_add(Store *store, const Player *player, GError **error);

// Updates the ratings of a finished match's players, whom the outcomes name.
bool accounts_rate(Store *store, const Parlor__Record *record, GError **error);
// Fills in a page for `ratings->game`, in the scratch.
bool accounts_ratings(Store *store, uint32_t from, Scratch *scratch, Parlor__Ratings *ratings,
                      GError **error);
