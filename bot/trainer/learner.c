#include "bot/trainer/learner.h"

#include <math.h>
#include <string.h>

static const float MOMENTUM_DECAY = 0.9F;
static const float VARIANCE_DECAY = 0.995F;
static const float WEIGHT_DECAY = 0.01F;
static const float LEAST_DEVIATION = 1e-3F;
// Keeps the averages for unused rows from fading into denormal numbers, which are slow.
static const float LEAST_SLOPE = 1e-12F;

static void fill_randomly(float *weights, int count, float reach, Random *dice) {
    for (int index = 0; index < count; index++)
        weights[index] = reach * (float)(2 * random_unit(dice) - 1);
}

// Suit rows start as linear functions of the counts, so that like splits start alike.
static void start_suit_rows(Network *network, bool is_top, Random *dice) {
    for (int unit = 0; unit < ROW_WIDTH; unit++) {
        float slopes[4];
        fill_randomly(slopes, 4, 0.05F, dice);
        for (int deck = 0; deck <= PIGTAIL_RANKS; deck++) {
            for (int mine = 0; deck + mine <= PIGTAIL_RANKS; mine++) {
                for (int theirs = 0; deck + mine + theirs <= PIGTAIL_RANKS; theirs++) {
                    Position split = {
                        {(uint8_t)deck}, {(uint8_t)mine}, {(uint8_t)theirs}, is_top ? 0 : NO_SUIT};
                    network->rows[network_suit_row(&split, 0)][unit] =
                        slopes[0] * (float)(deck - 4) + slopes[1] * (float)(mine - 3) +
                        slopes[2] * (float)(theirs - 3) + slopes[3] * 3;
                }
            }
        }
    }
}

void learner_start(Learner *learner, Random *dice) {
    Network *network = &learner->network;
    start_suit_rows(network, false, dice);
    start_suit_rows(network, true, dice);
    Stage *stage = &network->stages[0];
    for (int input = 0; input < GATES; input++)
        fill_randomly(stage->second[input], HIDDEN, sqrtf(6.0F / GATES), dice);
    for (int input = 0; input < HIDDEN; input++)
        fill_randomly(stage->third[input], HIDDEN, sqrtf(6.0F / HIDDEN), dice);
    fill_randomly(stage->last, HIDDEN, 0.1F, dice);
    for (int other = 1; other < STAGES; other++)
        network->stages[other] = *stage;
}

static void transpose(Learner *learner, const Stage *stage) {
    for (int output = 0; output < HIDDEN; output++) {
        for (int input = 0; input < GATES; input++)
            learner->transposed.second[output][input] = stage->second[input][output];
        for (int input = 0; input < HIDDEN; input++)
            learner->transposed.third[output][input] = stage->third[input][output];
    }
}

INLINE void add_scaled(float *sums, const float *terms, float scale, int count) {
    UNROLL
    for (int index = 0; index < count; index += VECTOR_FLOATS)
        VECTOR_AT(sums[index]) += scale * VECTOR_AT(terms[index]);
}

// Adds to a hidden layer's gradient. Units that did not fire first lose their errors.
INLINE void add_layer_gradient(const float *inputs, int count, const float outputs[GROUP][HIDDEN],
                               float errors[GROUP][HIDDEN], float weights[][HIDDEN], float *bias) {
    for (int unit = 0; unit < HIDDEN; unit += VECTOR_FLOATS) {
        FloatVector passed[GROUP];
        UNROLL
        for (int member = 0; member < GROUP; member++) {
            passed[member] =
                WHERE_POSITIVE(VECTOR_AT(outputs[member][unit]), VECTOR_AT(errors[member][unit]));
            VECTOR_AT(errors[member][unit]) = passed[member];
            VECTOR_AT(bias[unit]) += passed[member];
        }
        for (int input = 0; input < count; input++) {
            FloatVector sum = VECTOR_AT(weights[input][unit]);
            UNROLL
            for (int member = 0; member < GROUP; member++)
                sum += inputs[member * count + input] * passed[member];
            VECTOR_AT(weights[input][unit]) = sum;
        }
    }
}

static void add_rows_gradient(Network *gradient, const Activations *seen, int member,
                              const float *errors) {
    for (int unit = 0; unit < GATES; unit += VECTOR_FLOATS) {
        FloatVector gate = VECTOR_AT(seen->sums[member][unit]);
        FloatVector passed = WHERE_POSITIVE(gate, VECTOR_AT(errors[unit]));
        FloatVector gate_error = passed * VECTOR_AT(seen->sums[member][GATES + unit]);
        FloatVector signal_error = passed * gate;
        UNROLL
        for (int row = 0; row < ACTIVE_ROWS; row++) {
            float *weights = gradient->rows[seen->rows[member][row]];
            VECTOR_AT(weights[unit]) += gate_error;
            VECTOR_AT(weights[GATES + unit]) += signal_error;
        }
    }
}

// Adds the gradient for examples of one stage, and returns the sum of their squared errors.
static float add_gradient(Learner *learner, const Position *positions, const float *targets,
                          int count) {
    int stage = network_stage(positions);
    Stage *gradient = &learner->gradient.stages[stage];
    Activations seen;
    Activations errors;
    network_run(&learner->network, positions, count, &seen);

    float squared_errors = 0;
    memset(errors.third, 0, sizeof errors.third);
    for (int member = 0; member < count; member++) {
        // As with cross-entropy, the slope of the squashing is left out.
        float error = seen.values[member] - targets[member];
        squared_errors += error * error;
        add_scaled(gradient->last, seen.third[member], error, HIDDEN);
        add_scaled(errors.third[member], learner->network.stages[stage].last, error, HIDDEN);
    }
    add_layer_gradient((float *)seen.second, HIDDEN, seen.third, errors.third, gradient->third,
                       gradient->third_bias);
    simd_multiply((float *)errors.third, HIDDEN, (float *)learner->transposed.third, HIDDEN,
                  (float *)errors.second);
    add_layer_gradient((float *)seen.gated, GATES, seen.second, errors.second, gradient->second,
                       gradient->second_bias);
    simd_multiply((float *)errors.second, HIDDEN, (float *)learner->transposed.second, GATES,
                  (float *)errors.gated);
    for (int member = 0; member < count; member++)
        add_rows_gradient(&learner->gradient, &seen, member, errors.gated[member]);
    return squared_errors;
}

// A stage's examples are taken together, so that its weights stay in the cache.
static double add_stage_gradient(Learner *learner, int stage, const Example *batch, int count) {
    transpose(learner, &learner->network.stages[stage]);
    double squared_errors = 0;
    for (int next = 0; next < count;) {
        Position positions[GROUP];
        float targets[GROUP];
        int members = 0;
        for (; next < count && members < GROUP; next++) {
            positions[members] = batch[next].position;
            targets[members] = batch[next].target;
            members += network_stage(&batch[next].position) == stage;
        }
        if (members)
            squared_errors += add_gradient(learner, positions, targets, members);
    }
    return squared_errors;
}

static void apply_gradient(Learner *learner, float rate) {
    float *restrict weights = (float *)&learner->network;
    float *restrict gradient = (float *)&learner->gradient;
    float *restrict momentum = (float *)&learner->momentum;
    float *restrict variance = (float *)&learner->variance;
    for (int index = 0; index < NETWORK_WEIGHTS; index++) {
        float slope = gradient[index] + LEAST_SLOPE;
        gradient[index] = 0;
        momentum[index] += (1 - MOMENTUM_DECAY) * (slope - momentum[index]);
        variance[index] += (1 - VARIANCE_DECAY) * (slope * slope - variance[index]);
        float step = momentum[index] / sqrtf(variance[index] + LEAST_DEVIATION * LEAST_DEVIATION);
        weights[index] -= rate * (step + WEIGHT_DECAY * weights[index]);
    }
}

double learner_step(Learner *learner, const Example *batch, int count, float rate) {
    double squared_errors = 0;
    for (int stage = 0; stage < STAGES; stage++)
        squared_errors += add_stage_gradient(learner, stage, batch, count);
    apply_gradient(learner, rate);
    return squared_errors / count;
}
