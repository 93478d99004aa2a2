// The limits of the terminal client.
#pragma once

enum {
    MAX_LAST_WORDS_BYTES = 1024, // of a helper program's errors, kept to say why it ended
    MAX_PASSWORD_BYTES = 1024,

    MAX_INPUT_LINE_BYTES = 1024,
    MAX_INPUT_BYTES_PER_PASS = 4096,
    MAX_REFUSALS_IN_A_ROW = 100, // from a script, which may never run out of bad moves
    ANSWER_TIMEOUT_MS = 30000,   // for a look-up
    MAX_LISTED_PAGES = 1000,

    MAX_SERVERS_FOUND = 64,
    FIND_PROBES = 3, // a datagram may be lost
    FIND_PROBE_GAP_MS = 300,

    MIN_COLUMNS = 80,
    MIN_ROWS = 24,
    FRAME_MS = 16,
    MAX_KEYS_PER_PASS = 1024,
    LOBBY_REFRESH_MS = 300, // however often it changes
    LISTED_ROWS_AHEAD = 50, // of the cursor
    ADVICE_MS = 1000,       // what a hint bot is told that it has, where there is no clock
    AUTOPILOT_PACE_MS = 200,
    SLOW_SERVER_MS = 3000, // an answer that is this late is remarked on
    COUNTDOWN_MS = 3000,
    BELL_AFTER_MS = 2000, // of waiting for others, for a turn to ring
    FAREWELL_MS = 300,    // for the gateway to tell browsers that the room has closed
    MAX_TALK_LINES = 200,
    MAX_FIELD_CHARACTERS = 1024,
    MAX_CATCH_UP_STEPS = 20000, // of a match's past, fetched for its curve or log
};
