// How many games with programs this machine can bear at once. The number falls when the machine
// fails a game, which then waits for another try, and rises again slowly.
#pragma once

#include "bot/arena/runner/running_job.h"

// Changed only by these functions.
typedef struct {
    int most_programs; // by the limits that are known ahead
    int most_games;    // by what has failed
    int successes;     // since that last changed
    bool was_quick;    // the last game
    GQueue postponed;  // of RunningJob
} Throttle;

Throttle throttle_start(void);
void throttle_clear(Throttle *throttle);
// Whether one more game of so many seats may start. The only one always may.
bool throttle_allows(const Throttle *throttle, int running, int seat_count);
void throttle_count_success(Throttle *throttle, int64_t took_ms);
// Keeps a copy of a job that the machine has failed, unless that has had its last try. `running`
// counts this one too.
bool throttle_postpone(Throttle *throttle, const RunningJob *failed, int running);
// NULL unless one may start now. The caller owns it.
RunningJob *throttle_take_postponed(Throttle *throttle, int running);
