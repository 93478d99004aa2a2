// Finished matches in the store.
#pragma once

#include "common/base/scratch.h"
#include "common/store/store.h"
#include "parlor.pb-c.h"
#include "server/store/identity.h"
#include "store.pb-c.h"

bool archive_add(Store *store, const Parlor__SavedMatch *match, const Parlor__PastMatch *listing,
                 GError **error);
bool archive_has(Store *store, const char *code);
// The bytes of a SavedMatch, for the caller to free. NULL if there is none, or with the error set.
GBytes *archive_load(Store *store, const char *code, GError **error);

// Fills in a page, in the scratch.
bool archive_history(Store *store, const Identity *player, bool with_unlisted, uint64_t from,
                     Scratch *scratch, Parlor__History *history, GError **error);
