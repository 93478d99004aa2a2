// Sits in the opponent's seat as a second-guesser would: it keeps many simple guesses, each in
// three rotations, and follows whichever has won most within some window of rounds.
#pragma once

#include "bot/strategies/rps/champion/repeats.h"

enum {
    RIVAL_GUESSES = 108,
    RIVAL_SPANS = 4,
    RIVAL_WINDOWS = 8,
    RIVAL_ROUNDS = 128, // more than any window but the endless one
};

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    int32_t guesses[RIVAL_GUESSES];
    int32_t leads[RIVAL_ROUNDS][RIVAL_GUESSES]; // a ring: each guess's wins minus losses so far
    int counts[RIVAL_SPANS][SIDES][RPS_THROWS];
    Arrow choices[RIVAL_WINDOWS]; // the best guess within each window
    Arrow records[RIVAL_WINDOWS]; // our throws, as seen from those choices
} Rival;

// Scores the guesses on the round that was just added to the history.
void rival_learn(Rival *rival, const History *history);
void rival_add_clues(Rival *rival, const History *history, const Repeats *repeats, Clues *clues);
