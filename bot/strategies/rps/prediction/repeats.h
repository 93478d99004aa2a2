// What followed when the last rounds were played, exactly so, earlier in the match.
#pragma once

#include "bot/strategies/rps/prediction/history.h"

enum {
    REPEATED_STREAMS = BOTH_STEPS + 1
};

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    // For each past round, how many rounds before it are the same as those before the next one.
    uint8_t runs[REPEATED_STREAMS][HISTORY_ROUNDS];
} Repeats;

// Takes in the round that was just added to the history.
void repeats_learn(Repeats *repeats, const History *history);
// The place in the history, below `window`, of the round that followed the latest longest repeat.
int repeats_find(const Repeats *repeats, Stream stream, int window);
void repeats_add_predictors(const Repeats *repeats, const History *history, Predictors *predictors);
