// The ratings of registered names, in the store.
#pragma once

#include "common/base/scratch.h"
#include "common/store/store.h"
#include "parlor.pb-c.h"
#include "store.pb-c.h"

// Updates the ratings of a finished match's rated seats, and notes the changes in those seats.
bool ratings_update(Store *store, Parlor__SavedMatch *match, GError **error);
// Fills in a page for `ratings->game`, in the scratch.
bool ratings_read_page(Store *store, uint32_t from, Scratch *scratch, Parlor__Ratings *ratings,
                       GError **error);
