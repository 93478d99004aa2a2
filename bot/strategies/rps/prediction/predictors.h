// Everything that might foretell the opponent's next throw, laid out for vector arithmetic.
// A predictor keeps its place from round to round, and points where the throw would be if it were
// right.
#pragma once

#include "bot/strategies/rps/prediction/belief.h"

enum {
    BLOCK_PREDICTORS = 4,
    MAX_PREDICTORS = 512,
    MAX_BLOCKS = MAX_PREDICTORS / BLOCK_PREDICTORS,
};

typedef float Block __attribute__((vector_size(BLOCK_PREDICTORS * sizeof(float))));

// Added to what is remembered of a silent predictor, lest it fade into subnormal numbers, which are
// slow.
#define PREDICTOR_TRICKLE 1e-6F

typedef enum {
    // The opponent has habits.
    PREDICTOR_HABIT,       // what it threw after such throws of its own
    PREDICTOR_REPEAT,      // what followed the longest repeat of its own throws
    PREDICTOR_NEAR_REPEAT, // what followed similar stretches of them
    PREDICTOR_JOINT,       // what it threw after such throws of ours, or of both
    PREDICTOR_REFLEX,      // a function of the last few throws, or of the round's number
    PREDICTOR_LEANING,     // the same as a habit, with its strength left out
    // The opponent predicts us.
    PREDICTOR_COUNTER,      // it beats our commonest throw in some context, at random among ties
    PREDICTOR_MIRROR,       // it answers our habits in another way
    PREDICTOR_BLEND,        // it weighs several of them
    PREDICTOR_SECOND_GUESS, // it follows whichever guess has done best
    PREDICTOR_KINDS,
} PredictorKind;

typedef struct {
    int count;
    Block x[MAX_BLOCKS], y[MAX_BLOCKS];
    uint8_t kinds[MAX_PREDICTORS];
} Predictors;

// One predictor's number in an array of blocks.
#define PREDICTOR_IN(blocks, index) (((float *)(blocks))[index])

static inline void predictors_add(Predictors *predictors, PredictorKind kind, Belief belief) {
    int index = predictors->count++;
    g_assert(index < MAX_PREDICTORS);
    PREDICTOR_IN(predictors->x, index) = belief.x;
    PREDICTOR_IN(predictors->y, index) = belief.y;
    predictors->kinds[index] = (uint8_t)kind;
}

static inline int predictors_blocks(const Predictors *predictors) {
    return (predictors->count + BLOCK_PREDICTORS - 1) / BLOCK_PREDICTORS;
}

static inline float block_sum(Block block) {
    return block[0] + block[1] + block[2] + block[3];
}

static inline Block block_max(Block a, Block b) {
    __typeof__(a > b) first = a > b;
    return (Block)((first & (__typeof__(first))a) | (~first & (__typeof__(first))b));
}

// Quickly, about e to that power, and never tiny.
static inline Block block_rough_exp(Block power) {
    Block result = block_max(1 + power / 16, (Block){0} + 0.1F);
    result *= result;
    result *= result;
    result *= result;
    return result * result;
}
