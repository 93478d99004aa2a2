// How many games with programs this machine can bear at once. The number falls when the machine
// fails a game, and rises again slowly.
#pragma once

#include <stdbool.h>

// Plain data, changed only by these functions.
typedef struct {
    int most_programs; // by the limits that are known ahead
    int most_games;    // by what has failed
    int successes;     // since that last changed
} Throttle;

Throttle throttle_start(void);
// Whether one more game of so many seats may start. The only one always may.
bool throttle_allows(const Throttle *throttle, int running, int seat_count);
void throttle_count_success(Throttle *throttle);
// `running` counts the game that has failed.
void throttle_count_failure(Throttle *throttle, int running);
