// The numbers here come from trials against the tuning partners of tests/bench/sparring. None is
// delicate.
#include "bot/strategies/rps/champion/ensemble.h"

static const JudgeStyle judge_styles[JUDGES] = {
    // forgetting, sharpness, doubt, fame_gain, fame_loss
    {0.0013F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.01F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.07F, 0.6F, 1.3F, 0.025F, 0.007F},
    {0.17F, 0.6F, 1.3F, 0.025F, 0.007F},
};

// The last is for people, and the others for any opponent.
static const MixerStyle mixer_styles[MIXERS] = {
    // rate, turn_rate, focus, cooling, forgetting, faith
    {0.0007F, 0.4F, 200, 0.013F, 0.0005F, 0.4F},
    {0.0001F, 0.4F, 4000, 0.005F, 0.0025F, 0.3F},
    {0.0009F, 0.55F, 330, 0, 0.04F, 1.3F},
    {0.0016F, 0.45F, 0, 0.006F, 0.004F, 1},
};

static const Expectation of_anyone[CLUE_KINDS] = {
    [CLUE_HABIT] = {0.022F, 2},    [CLUE_REPEAT] = {0.018F, 1.2F}, [CLUE_LIKENESS] = {0.22F, 5},
    [CLUE_JOINT] = {0.006F, 1.1F}, [CLUE_REFLEX] = {0, 2},         [CLUE_LEANING] = {0, 0.4F},
    [CLUE_COUNTER] = {0, 0.9F},    [CLUE_MIRROR] = {0, 0.7F},      [CLUE_BLEND] = {0, 1.2F},
    [CLUE_RIVAL] = {0, 1},
};

static const Expectation of_people[CLUE_KINDS] = {
    [CLUE_HABIT] = {0.036F, 2.6F}, [CLUE_REPEAT] = {0.03F, 2.8F}, [CLUE_LIKENESS] = {0.25F, 13},
    [CLUE_JOINT] = {0, 0.1F},      [CLUE_REFLEX] = {0, 0.6F},
};

static const struct {
    float forgetting, weight;
} records[RECORDS] = {{0.0075F, 0.15F}, {0.055F, 0.05F}};

// Against each member before any round is played: the judges, then the mixers.
static const float handicaps[MEMBERS] = {1.5F, 1.5F, 2, 3, 0.9F, 1.4F, 0.7F, 0};

// The smaller the ensemble's errors, the more a difference between its members means.
static const float own_error_forgetting = 0.02F, least_own_error = 0.1F;

void ensemble_start(Ensemble *ensemble, const Clues *clues) {
    *ensemble = (Ensemble){.own_error = 1};
    for (int index = 0; index < JUDGES; index++)
        judge_start(&ensemble->judges[index], &judge_styles[index]);
    for (int index = 0; index < MIXERS; index++)
        mixer_start(&ensemble->mixers[index], &mixer_styles[index],
                    index == MIXERS - 1 ? of_people : of_anyone, clues);
}

Arrow ensemble_forecast(Ensemble *ensemble, const Clues *clues) {
    for (int index = 0; index < JUDGES; index++)
        ensemble->forecasts[index] = judge_forecast(&ensemble->judges[index], clues);
    for (int index = 0; index < MIXERS; index++)
        ensemble->forecasts[JUDGES + index] = mixer_forecast(&ensemble->mixers[index], clues);

    float blame[MEMBERS], least = G_MAXFLOAT, total = 0;
    float noise = ensemble->own_error * ensemble->own_error + least_own_error;
    for (int member = 0; member < MEMBERS; member++) {
        blame[member] = handicaps[member];
        for (int record = 0; record < RECORDS; record++)
            blame[member] += records[record].weight * ensemble->errors[record][member] / noise;
        least = MIN(least, blame[member]);
    }
    Arrow sum = {0};
    for (int member = 0; member < MEMBERS; member++) {
        float say = expf(least - blame[member]);
        sum = arrow_add(sum, ensemble->forecasts[member], say);
        total += say;
    }
    ensemble->forecast = arrow_scale(sum, 1 / total);
    return ensemble->forecast;
}

static float squared_error(Arrow forecast, Move thrown) {
    Arrow error = arrow_add(arrow_of(thrown), forecast, -1);
    return arrow_dot(error, error) + CLUE_TRICKLE;
}

void ensemble_learn(Ensemble *ensemble, const Clues *clues, Move thrown) {
    for (int index = 0; index < JUDGES; index++)
        judge_learn(&ensemble->judges[index], clues, thrown);
    for (int index = 0; index < MIXERS; index++)
        mixer_learn(&ensemble->mixers[index], clues, thrown);
    for (int record = 0; record < RECORDS; record++)
        for (int member = 0; member < MEMBERS; member++) {
            float *errors = &ensemble->errors[record][member];
            *errors = *errors * (1 - records[record].forgetting) +
                      squared_error(ensemble->forecasts[member], thrown);
        }
    ensemble->own_error +=
        own_error_forgetting * (squared_error(ensemble->forecast, thrown) - ensemble->own_error);
}
