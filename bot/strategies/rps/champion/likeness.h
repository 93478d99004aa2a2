// What the opponent did after stretches of its play that were roughly like the present one. People
// repeat themselves, but seldom exactly.
#pragma once

#include "bot/strategies/rps/champion/history.h"

enum {
    LIKENESS_STREAMS = 3,
    LIKENESS_ROUNDS = 256,
};

// For each past round, the share of the rounds before it that are the same as those before the
// next one.
typedef struct {
    float close[LIKENESS_ROUNDS], wide[LIKENESS_ROUNDS];
} Agreement;

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    Agreement agreements[LIKENESS_STREAMS];
} Likeness;

// Takes in the round that was just added to the history.
void likeness_learn(Likeness *likeness, const History *history);
void likeness_add_clues(const Likeness *likeness, const History *history, Clues *clues);
