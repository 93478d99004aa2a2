// The arena's limits.
#pragma once

enum {
    MAX_JOBS = 256,
    PROGRAMS_FOR_EACH_JOB = 2, // alive at once, unless one game alone has more
    MAX_GAMES = 2000000,       // in one match or competition
    MAX_ENTRANTS = 5000,
    MAX_MAPS = 1000,
    MAX_LISTED_LINES = 12,  // of one kind on the terminal; the report has them all
    MAX_GROUP_SEATS = 8,    // that share a map
    MAX_GAMES_AHEAD = 1024, // of the first unfinished one, where results are wanted in order

    MAX_FINALISTS = 32,
    MAX_HEATS = 100,
    MAX_PACE_MS = 5000,

    // A process of built-in bots gets more games at once while they end sooner than this.
    LANE_GAME_MS = 200,
    MAX_LANE_GAMES = 64,
};
