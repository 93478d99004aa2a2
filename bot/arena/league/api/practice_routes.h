// Tries and comparisons.
#pragma once

#include "bot/arena/league/api/api.h"

void practice_routes_try(const Call *call);
void practice_routes_start_comparison(const Call *call);
void practice_routes_read_comparison(const Call *call);

// Ends the tries and the comparison of one member, by id, or with TO_EVERYBODY of all.
void practice_routes_end(Api *api, int64_t member);
