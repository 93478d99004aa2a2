// The numbers here come from trials against the tuning partners of tests/bench/sparring. None is
// delicate.
#include "bot/strategies/rps/prediction/ensemble.h"

static const SelectorStyle selector_styles[SELECTORS] = {
    // forgetting, sharpness, doubt, prior_gain, prior_loss
    {0.0013F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.01F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.07F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.17F, 0.6F, 1.3F, 0.025F, 0.007F},
};

// The last is for people, and the others for any opponent.
static const RegressionStyle regression_styles[REGRESSIONS] = {
    // rate, turn_rate, focus, cooling, forgetting, faith
    {0.0007F, 0.4F, 200, 0.013F, 0.0005F, 0.4F},
    {0.0001F, 0.4F, 4000, 0.005F, 0.0025F, 0.3F},
    {0.0009F, 0.55F, 330, 0, 0.04F, 1.3F},
    {0.0016F, 0.45F, 0, 0.006F, 0.004F, 1},
};

static const Expectation of_anyone[PREDICTOR_KINDS] = {
    [PREDICTOR_HABIT] = {0.022F, 2},      [PREDICTOR_REPEAT] = {0.018F, 1.2F},
    [PREDICTOR_NEAR_REPEAT] = {0.22F, 5}, [PREDICTOR_JOINT] = {0.006F, 1.1F},
    [PREDICTOR_REFLEX] = {0, 2},          [PREDICTOR_LEANING] = {0, 0.4F},
    [PREDICTOR_COUNTER] = {0, 0.9F},      [PREDICTOR_MIRROR] = {0, 0.7F},
    [PREDICTOR_BLEND] = {0, 1.2F},        [PREDICTOR_SECOND_GUESS] = {0, 1},
};

static const Expectation of_people[PREDICTOR_KINDS] = {
    [PREDICTOR_HABIT] = {0.036F, 2.6F},    [PREDICTOR_REPEAT] = {0.03F, 2.8F},
    [PREDICTOR_NEAR_REPEAT] = {0.25F, 13}, [PREDICTOR_JOINT] = {0, 0.1F},
    [PREDICTOR_REFLEX] = {0, 0.6F},
};

static const struct {
    float forgetting, weight;
} records[RECORDS] = {{0.0075F, 0.15F}, {0.055F, 0.05F}};

// Against each member before any round is played: the selectors, then the regressions.
static const float handicaps[MEMBERS] = {1.5F, 1.5F, 2, 3, 0.9F, 1.4F, 0.7F, 0};

// The smaller the ensemble's errors, the more a difference between its members means.
static const float own_error_forgetting = 0.02F, least_own_error = 0.1F;

void ensemble_start(Ensemble *ensemble, const Predictors *predictors) {
    *ensemble = (Ensemble){.own_error = 1};
    for (int index = 0; index < SELECTORS; index++)
        selector_start(&ensemble->selectors[index], &selector_styles[index]);
    for (int index = 0; index < REGRESSIONS; index++)
        regression_start(&ensemble->regressions[index], &regression_styles[index],
                         index == REGRESSIONS - 1 ? of_people : of_anyone, predictors);
}

Belief ensemble_forecast(Ensemble *ensemble, const Predictors *predictors) {
    for (int index = 0; index < SELECTORS; index++)
        ensemble->forecasts[index] = selector_forecast(&ensemble->selectors[index], predictors);
    for (int index = 0; index < REGRESSIONS; index++)
        ensemble->forecasts[SELECTORS + index] =
            regression_forecast(&ensemble->regressions[index], predictors);

    float penalty[MEMBERS], least = G_MAXFLOAT, total = 0;
    float noise = ensemble->own_error * ensemble->own_error + least_own_error;
    for (int member = 0; member < MEMBERS; member++) {
        penalty[member] = handicaps[member];
        for (int record = 0; record < RECORDS; record++)
            penalty[member] += records[record].weight * ensemble->errors[record][member] / noise;
        least = MIN(least, penalty[member]);
    }
    Belief sum = {0};
    for (int member = 0; member < MEMBERS; member++) {
        float weight = expf(least - penalty[member]);
        sum = belief_add(sum, ensemble->forecasts[member], weight);
        total += weight;
    }
    ensemble->forecast = belief_scale(sum, 1 / total);
    return ensemble->forecast;
}

static float squared_error(Belief forecast, Move thrown) {
    Belief error = belief_add(belief_of(thrown), forecast, -1);
    return belief_dot(error, error) + PREDICTOR_TRICKLE;
}

void ensemble_learn(Ensemble *ensemble, const Predictors *predictors, Move thrown) {
    for (int index = 0; index < SELECTORS; index++)
        selector_learn(&ensemble->selectors[index], predictors, thrown);
    for (int index = 0; index < REGRESSIONS; index++)
        regression_learn(&ensemble->regressions[index], predictors, thrown);
    for (int record = 0; record < RECORDS; record++)
        for (int member = 0; member < MEMBERS; member++) {
            float *errors = &ensemble->errors[record][member];
            *errors = *errors * (1 - records[record].forgetting) +
                      squared_error(ensemble->forecasts[member], thrown);
        }
    ensemble->own_error +=
        own_error_forgetting * (squared_error(ensemble->forecast, thrown) - ensemble->own_error);
}
