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
};
