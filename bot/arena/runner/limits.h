// The runners' limits.
#pragma once

enum {
    MAX_JOBS = 256,
    PROGRAMS_FOR_EACH_JOB = 4, // alive at once, unless one game alone has more
    MAX_SEAT_HOLDERS = 32,     // connections that stay between games for an audience
    MAX_ENTRANTS = 5000,

    // Quick games cost less when many moves share each wake-up. Slow ones would only hold memory.
    QUICK_GAME_MS = 1000,
    QUICK_PROGRAMS_FOR_EACH_JOB = 8,

    // When the machine fails a game, fewer are played at once, and it is played again.
    MAX_FAILURES_ALONE = 2, // of one game, with no other beside it
    GAMES_BEFORE_SPEEDING_UP = 50,

    // A process of built-in bots gets more games at once while they end sooner than this.
    BUILT_IN_HOST_GAME_MS = 200,
    MAX_BUILT_IN_HOST_GAMES = 64,
};
