// Looks for the one clue that explains the throws of late, and so sees through a simple opponent
// within a few rounds.
#pragma once

#include "bot/strategies/rps/champion/clues.h"

typedef struct {
    float forgetting; // the share of the record that is lost each round
    float sharpness;  // how much a better fit counts
    float doubt;      // rounds of silence that each clue's record starts with
    float fame_gain;  // how fast a clue that has been trusted is trusted again
    float fame_loss;
} JudgeStyle;

// Plain data.
typedef struct {
    JudgeStyle style;
    float rounds;
    Block fit_x[MAX_BLOCKS], fit_y[MAX_BLOCKS]; // the throws, as seen from each clue
    Block energy[MAX_BLOCKS];                   // the sum of its squared lengths
    Block fame[MAX_BLOCKS];
    Block trust[MAX_BLOCKS]; // in the last forecast; it adds up to 1
} Judge;

void judge_start(Judge *judge, const JudgeStyle *style);
// The mean of what each clue alone foretells, weighted by the evidence for it.
Arrow judge_forecast(Judge *judge, const Clues *clues);
// The clues are those of the last forecast.
void judge_learn(Judge *judge, const Clues *clues, Move thrown);
// Whether the clue has more trust than all the others, and has come true just as it stands.
bool judge_is_sure_of(const Judge *judge, int clue);
