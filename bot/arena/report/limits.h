// The report's limits.
#pragma once

enum {
    MAX_REPORTED_LOG_BYTES = 256 * 1024, // of one seat in one game
    // An entrant's page lists all its games, but carries the replays and logs of only so many.
    MAX_HANDED_BACK_GAMES = 40,
    MAX_HANDED_BACK_FAULTS = 10, // of those, the ones chosen because they went wrong
    MAX_PAGE_NAME_CHARACTERS = 48,
};
