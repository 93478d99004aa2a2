// The limits on a bot's files, and on preparing it.
#pragma once

enum {
    // One entrant's folder.
    MAX_BOT_FILES = 4096,
    MAX_BOT_BYTES = 64 * 1024 * 1024,
    MAX_BOT_FOLDER_DEPTH = 16,
    SNIFFED_BYTES = 1024 * 1024, // of a Python file, to tell whether it is a course brain

    COMPILE_MS = 15000,
};
