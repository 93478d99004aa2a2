// What the opponent did after stretches of its play that were roughly like the present one. People
// repeat themselves, but seldom exactly.
#pragma once

#include "bot/strategies/rps/prediction/history.h"

enum {
    NEAR_REPEAT_STREAMS = 3,
    NEAR_REPEAT_ROUNDS = 256,
};

// For each past round, the share of the rounds before it that are the same as those before the
// next one.
typedef struct {
    float close[NEAR_REPEAT_ROUNDS], wide[NEAR_REPEAT_ROUNDS];
} Agreement;

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    Agreement agreements[NEAR_REPEAT_STREAMS];
} NearRepeats;

// Takes in the round that was just added to the history.
void near_repeats_learn(NearRepeats *near_repeats, const History *history);
void near_repeats_add_predictors(const NearRepeats *near_repeats, const History *history,
                                 Predictors *predictors);
