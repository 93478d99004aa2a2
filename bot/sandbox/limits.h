// The limits of parlor-bot and of the sandbox. Those on any bot program are in common/brain.
#pragma once

enum {
    MAX_MATCHES_AT_ONCE = 1024,
    QUEUE_RETRY_MS = 250, // after the server says that we ask too fast

    // One entrant's folder.
    MAX_BOT_FILES = 4096,
    MAX_BOT_BYTES = 64 * 1024 * 1024,
    MAX_BOT_FOLDER_DEPTH = 16,
    SNIFFED_BYTES = 1024 * 1024, // of a Python file, to tell whether it is a course brain

    COMPILE_MS = 15000,
    SANDBOX_TRIAL_MS = 15000,

    // One entrant in one game, with all its processes together. They are checked every
    // SANDBOX_WATCH_MS, which names the cause; the kernel's limits stand a little behind them.
    SANDBOX_MEMORY_MIB = 512,
    SANDBOX_TASKS = 64,         // processes and threads
    SANDBOX_SPARE_CPU_MS = 500, // beyond all that its clock has given it so far
    SANDBOX_WATCH_MS = 50,
    SANDBOX_HARD_MEMORY_MIB = 2 * SANDBOX_MEMORY_MIB, // for each process
    SANDBOX_HARD_TASKS = SANDBOX_TASKS + 16,
    SANDBOX_SCRATCH_MIB = 16, // in /tmp, and again in /dev/shm
    SANDBOX_OPEN_FILES = 256,
};
