// The limits of the sandbox. Those on any bot program are in common/brain.
#pragma once

// The JVM would size its heap and count its threads by the machine, not by the sandbox.
#define SANDBOX_JAVA_OPTIONS "-Xmx320m -XX:ActiveProcessorCount=1 -XX:-UsePerfData"

#define OLDEST_BUBBLEWRAP "0.7.0" // the first with --size

enum {
    SANDBOX_START_MS = 60000,      // for the trial, and for a fork server
    FORK_SERVER_RETRY_MS = 600000, // after one could not start
    FORK_SERVER_STOP_MS = 2000,

    // One entrant in one game, with all its processes together. They are checked every
    // SANDBOX_WATCH_MS, which names the cause; the kernel's limits stand a little behind them.
    SANDBOX_MEMORY_MIB = 512,
    SANDBOX_TASKS = 64,         // processes and threads
    SANDBOX_SPARE_CPU_MS = 500, // beyond all that it has been granted, in a match with no clock
    SANDBOX_WATCH_MS = 50,
    SANDBOX_HARD_MEMORY_MIB = 2 * SANDBOX_MEMORY_MIB, // for each process
    SANDBOX_HARD_TASKS = SANDBOX_TASKS + 16,
    SANDBOX_SCRATCH_MIB = 16, // in /tmp, and again in /dev/shm
    SANDBOX_OPEN_FILES = 256,
    SANDBOX_FILE_BYTES = 64 * 1024 * 1024, // any one that it writes
};
