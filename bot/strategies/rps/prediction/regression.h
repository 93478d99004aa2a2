// Logistic regression on all the predictors at once, learned as the match goes. It finds an
// opponent that no single predictor explains.
#pragma once

#include "bot/strategies/rps/prediction/predictors.h"

// What a regression expects of each kind of predictor.
typedef struct {
    float weight; // to begin with
    float rate;   // of learning, relative to the other kinds
} Expectation;

typedef struct {
    float rate;       // of learning
    float turn_rate;  // the part of it that applies to a predictor's rotation
    float focus;      // how much faster the weights learn that are already large
    float cooling;    // how soon its errors slow it down
    float forgetting; // the share of what was learned that is lost each round
    float faith;      // in the weights to begin with
} RegressionStyle;

// Plain data.
typedef struct {
    RegressionStyle style;
    float errors;
    Belief forecast;
    Block first_weight[MAX_BLOCKS], rate[MAX_BLOCKS];
    Block learned_x[MAX_BLOCKS], learned_y[MAX_BLOCKS];
} Regression;

void regression_start(Regression *regression, const RegressionStyle *style,
                      const Expectation expectations[PREDICTOR_KINDS],
                      const Predictors *predictors);
Belief regression_forecast(Regression *regression, const Predictors *predictors);
// The predictors are those of the last forecast.
void regression_learn(Regression *regression, const Predictors *predictors, Move thrown);
