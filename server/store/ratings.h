// The ratings of registered names, in the store.
#pragma once

#include "common/base/scratch.h"
#include "common/rules/game.h"
#include "common/store/store.h"
#include "parlor.pb-c.h"
#include "store.pb-c.h"

// Updates the ratings of a finished match's rated seats, and notes the changes in those seats.
// `rated_against` has, for each seat, the rivals against whom its result counts.
bool ratings_update(Store *store, Parlor__SavedMatch *match, const SeatSet *rated_against,
                    GError **error);
// Fills in a page for `ratings->game`, in the scratch.
bool ratings_read_page(Store *store, uint32_t from, Scratch *scratch, Parlor__Ratings *ratings,
                       GError **error);
