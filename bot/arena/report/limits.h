// The report's limits.
#pragma once

enum {
    MAX_REPORTED_LOG_BYTES = 256 * 1024, // of one seat in one game
    // An entrant's page lists all its games. It carries the replays of its worst and best on each
    // map, of each kind of fault and of so many causes, and then of others up to this number.
    MAX_HANDED_BACK_CAUSES = 20,
    HANDED_BACK_GAMES = 40,
    MAX_PAGE_NAME_CHARACTERS = 48,
};
