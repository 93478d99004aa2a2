// Shows on stderr how far a long task has come, and the time left: as a bar on a terminal, and
// elsewhere as a line now and then. A short task shows nothing.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Plain data.
typedef struct {
    const char *unit; // such as "games"
    double done_before;
    int64_t started_ms, next_ms;
    bool on_terminal, drawn;
} Progress;

// What was done before the start does not count towards the speed.
Progress progress_start(const char *unit, double done_before);
// Cheap to call often.
void progress_update(Progress *progress, double done, double total);
// Takes the bar off the screen, until the next update.
void progress_clear(Progress *progress);
