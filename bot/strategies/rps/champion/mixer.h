// Logistic regression on all the clues at once, learned as the match goes. It finds an opponent
// that no single clue explains.
#pragma once

#include "bot/strategies/rps/champion/clues.h"

// What a mixer expects of each kind of clue.
typedef struct {
    float weight; // to begin with
    float rate;   // of learning, relative to the other kinds
} Expectation;

typedef struct {
    float rate;       // of learning
    float turn_rate;  // the part of it that applies to a clue's rotation
    float focus;      // how much faster the weights learn that are already large
    float cooling;    // how soon its errors slow it down
    float forgetting; // the share of what was learned that is lost each round
    float faith;      // in the weights to begin with
} MixerStyle;

// Plain data.
typedef struct {
    MixerStyle style;
    float errors;
    Arrow forecast;
    Block first_weight[MAX_BLOCKS], rate[MAX_BLOCKS];
    Block learned_x[MAX_BLOCKS], learned_y[MAX_BLOCKS];
} Mixer;

void mixer_start(Mixer *mixer, const MixerStyle *style, const Expectation expectations[CLUE_KINDS],
                 const Clues *clues);
Arrow mixer_forecast(Mixer *mixer, const Clues *clues);
// The clues are those of the last forecast.
void mixer_learn(Mixer *mixer, const Clues *clues, Move thrown);
