// Sits in the opponent's seat as a second-guesser would: it keeps many simple guesses, each in
// three rotations, and follows whichever has won most within some window of rounds.
#pragma once

#include "bot/strategies/rps/prediction/repeats.h"

enum {
    GUESSER_GUESSES = 108,
    GUESSER_SPANS = 4,
    GUESSER_WINDOWS = 8,
    GUESSER_ROUNDS = 128, // more than any window but the endless one
};

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    int32_t guesses[GUESSER_GUESSES];
    int32_t leads[GUESSER_ROUNDS][GUESSER_GUESSES]; // a ring: each guess's wins minus losses so far
    int counts[GUESSER_SPANS][SIDES][RPS_THROWS];
    Belief choices[GUESSER_WINDOWS]; // the best guess within each window
    Belief records[GUESSER_WINDOWS]; // our throws, as seen from those choices
} SecondGuesser;

// Scores the guesses on the round that was just added to the history.
void second_guesser_learn(SecondGuesser *guesser, const History *history);
void second_guesser_add_predictors(SecondGuesser *guesser, const History *history,
                                   const Repeats *repeats, Predictors *predictors);
