// What both drawings read from a rps view. The caller frees text.
#pragma once

#include "client/core/match_model.h"
#include "rps.pb-c.h"

// "ada: rock. bob: paper -> bob wins the round."
char *rps_view_round(const MatchModel *match, int seat, const Parlor__RpsRound *round);
// 1, 0 or -1, for the one who played `mine`.
int rps_view_payoff(const Parlor__RpsRound *round);
