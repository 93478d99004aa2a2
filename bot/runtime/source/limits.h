// The limits on a bot's files, and on preparing it.
#pragma once

enum {
    // One entrant's folder.
    MAX_BOT_FILES = 4096,
    MAX_BOT_BYTES = 64 * 1024 * 1024,
    MAX_BOT_FOLDER_DEPTH = 16,
    SNIFFED_BYTES = 1024 * 1024, // of a source file, to tell what it is
    MAX_NAMED_RIVAL_FILES = 8,   // in the remark on which file plays

    COMPILE_MS = 30000,
    // A course brain with less Python compiles in all its games faster than one more Python starts.
    FEWEST_STUDIED_BYTES = 2048,
};
