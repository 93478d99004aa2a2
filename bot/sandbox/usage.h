// What all the processes of one sandbox use together, read from the sandbox's own /proc.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int tasks;
    int64_t cpu_ms;
    int64_t memory_bytes;
} Usage;

// `first_process` is our id for the sandbox's process 1. All is zero until the sandbox is set up.
// Unless `exact`, which is slower, a page that processes share counts for each of them.
Usage usage_measure(int first_process, bool exact);
