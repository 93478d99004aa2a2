// The ratings of registered names, in the store.
#pragma once

#include "common/base/scratch.h"
#include "parlor.pb-c.h"
#include "server/store/store.h"

// Updates the ratings of a finished match's players, whom the outcomes name.
bool ratings_update(Store *store, const Parlor__Record *record, GError **error);
// Fills in a page for `ratings->game`, in the scratch.
bool ratings_read_page(Store *store, uint32_t from, Scratch *scratch, Parlor__Ratings *ratings,
                       GError **error);
