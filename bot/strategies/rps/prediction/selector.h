// Looks for the one predictor that explains the throws of late, and so sees through a simple
// opponent within a few rounds.
#pragma once

#include "bot/strategies/rps/prediction/predictors.h"

typedef struct {
    float forgetting; // the share of the record that is lost each round
    float sharpness;  // how much a better fit counts
    float doubt;      // rounds of silence that each predictor's record starts with
    float prior_gain; // how fast a predictor that has been trusted is trusted again
    float prior_loss;
} SelectorStyle;

// Plain data.
typedef struct {
    SelectorStyle style;
    float rounds;
    Block fit_x[MAX_BLOCKS], fit_y[MAX_BLOCKS]; // the throws, as seen from each predictor
    Block energy[MAX_BLOCKS];                   // the sum of its squared lengths
    Block prior[MAX_BLOCKS];
    Block trust[MAX_BLOCKS]; // in the last forecast; it adds up to 1
} Selector;

void selector_start(Selector *selector, const SelectorStyle *style);
// The mean of what each predictor alone foretells, weighted by the evidence for it.
Belief selector_forecast(Selector *selector, const Predictors *predictors);
// The predictors are those of the last forecast.
void selector_learn(Selector *selector, const Predictors *predictors, Move thrown);
// Whether the predictor has more trust than all the others, and has come true just as it stands.
bool selector_is_sure_of(const Selector *selector, int predictor);
