// What all the processes of one sandbox use together.
#pragma once

#include "common/process/process_tree.h"

typedef struct {
    int tasks;
    int64_t cpu_ms;
    int64_t memory_bytes;
    bool sees_inside; // false until the sandbox is set up, or if we lack the right to look
} Usage;

// `first_process` is our id for the sandbox's process 1. Unless `exact`, which is slower, a page
// that processes share counts for each of them.
Usage usage_measure(pid_t first_process, bool exact);
// The same, not exact, for a tree that has just been measured.
Usage usage_from_reading(pid_t first_process, const TreeUsage *tree);
