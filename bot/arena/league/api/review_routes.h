// The route that reviews a game, on demand, while it is among the last that its viewer was shown.
#pragma once

#include "bot/arena/league/api/api.h"

Reviews *reviews_new(struct event_base *loop);
void reviews_free(Reviews *reviews);

// Keeps a copy of the record, and adds to the game the path of its `review`. A viewer is as
// access_viewer gives it.
void reviews_offer(Reviews *reviews, int64_t viewer, json_t *game, const Record *record);
void reviews_forget(Reviews *reviews, int64_t member);

void review_routes_review(const Call *call);
