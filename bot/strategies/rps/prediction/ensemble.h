// Selectors and regressions with different settings, each weighted by its recent accuracy.
#pragma once

#include "bot/strategies/rps/prediction/regression.h"
#include "bot/strategies/rps/prediction/selector.h"

enum {
    SELECTORS = 4,
    REGRESSIONS = 4,
    MEMBERS = SELECTORS + REGRESSIONS,
    RECORDS = 2,
};

// Plain data.
typedef struct {
    Selector selectors[SELECTORS]; // the longest memory first
    Regression regressions[REGRESSIONS];
    Belief forecasts[MEMBERS];
    float errors[RECORDS][MEMBERS]; // a long record and a short one
    float own_error;                // the mean of late, of the ensemble as a whole
    Belief forecast;
} Ensemble;

void ensemble_start(Ensemble *ensemble, const Predictors *predictors);
Belief ensemble_forecast(Ensemble *ensemble, const Predictors *predictors);
// The predictors are those of the last forecast.
void ensemble_learn(Ensemble *ensemble, const Predictors *predictors, Move thrown);
