// The limits of matches, competitions and finals.
#pragma once

#include "bot/arena/runner/limits.h"

enum {
    MAX_GAMES = 2000000, // in one match or competition
    MAX_MAPS = 1000,
    MAX_LISTED_LINES = 12,  // of one kind on the terminal; the report has them all
    MAX_GROUP_SEATS = 8,    // that share a map
    MAX_GAMES_AHEAD = 1024, // of the first unfinished one, where results are wanted in order

    MAX_FINALISTS = 32,
    MAX_HEATS = 100,
    MAX_PACE_MS = 5000,
};
