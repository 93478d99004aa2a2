// A contest's played games, as common/results reads them.
#pragma once

#include "bot/arena/contest/contest.h"
#include "common/results/standings.h"

// It points to the contest.
Results contest_results(const Contest *contest);
// The caller frees the array.
Placing *contest_standings(const Contest *contest);
double matchup_win_share(const Matchup *matchup, int seat);
