// Judges and mixers of different tempers, each heard as much as it has lately deserved.
#pragma once

#include "bot/strategies/rps/champion/judge.h"
#include "bot/strategies/rps/champion/mixer.h"

enum {
    JUDGES = 4,
    MIXERS = 4,
    MEMBERS = JUDGES + MIXERS,
    RECORDS = 2,
};

// Plain data.
typedef struct {
    Judge judges[JUDGES]; // the longest memory first
    Mixer mixers[MIXERS];
    Arrow forecasts[MEMBERS];
    float errors[RECORDS][MEMBERS]; // a long record and a short one
    float own_error;                // the mean of late, of the ensemble as a whole
    Arrow forecast;
} Ensemble;

void ensemble_start(Ensemble *ensemble, const Clues *clues);
Arrow ensemble_forecast(Ensemble *ensemble, const Clues *clues);
// The clues are those of the last forecast.
void ensemble_learn(Ensemble *ensemble, const Clues *clues, Move thrown);
