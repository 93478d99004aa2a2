// A contest's played games, as common/results reads them.
#pragma once

#include "bot/arena/contest/contest.h"
#include "common/results/standings.h"

// The most that a seat can score in that game; 0 if maps have no ceiling.
double contest_ceiling(const Contest *contest, size_t number);
// It points to the contest.
Results contest_results(const Contest *contest);
// The caller frees the array.
Placing *contest_standings(const Contest *contest);
double matchup_win_share(const Matchup *matchup, int seat);
// The most that a seat can score in the job's game; 0 where maps have no ceiling.
double contest_job_ceiling(const Job *job);
