// Everything that might foretell the opponent's next throw, laid out for vector arithmetic.
// A clue keeps its place from round to round, and points where the throw would be if it were right.
#pragma once

#include "bot/strategies/rps/champion/arrow.h"

enum {
    BLOCK_CLUES = 4,
    MAX_CLUES = 512,
    MAX_BLOCKS = MAX_CLUES / BLOCK_CLUES,
};

typedef float Block __attribute__((vector_size(BLOCK_CLUES * sizeof(float))));

// Added to what is remembered of a silent clue, lest it fade into subnormal numbers, which are
// slow.
#define CLUE_TRICKLE 1e-6F

typedef enum {
    // The opponent has habits.
    CLUE_HABIT,    // what it threw after such throws of its own
    CLUE_REPEAT,   // what followed the longest repeat of its own throws
    CLUE_LIKENESS, // what followed similar stretches of them
    CLUE_JOINT,    // what it threw after such throws of ours, or of both
    CLUE_REFLEX,   // a function of the last few throws, or of the round's number
    CLUE_LEANING,  // the same as a habit, with its strength left out
    // The opponent predicts us.
    CLUE_COUNTER, // it beats our commonest throw in some context, at random among ties
    CLUE_MIRROR,  // it answers our habits in another way
    CLUE_BLEND,   // it weighs several of them
    CLUE_RIVAL,   // it follows whichever guess has done best
    CLUE_KINDS,
} ClueKind;

typedef struct {
    int count;
    Block x[MAX_BLOCKS], y[MAX_BLOCKS];
    uint8_t kinds[MAX_CLUES];
} Clues;

// One clue's number in an array of blocks.
#define CLUE_IN(blocks, index) (((float *)(blocks))[index])

static inline void clues_add(Clues *clues, ClueKind kind, Arrow arrow) {
    int index = clues->count++;
    g_assert(index < MAX_CLUES);
    CLUE_IN(clues->x, index) = arrow.x;
    CLUE_IN(clues->y, index) = arrow.y;
    clues->kinds[index] = (uint8_t)kind;
}

static inline int clues_blocks(const Clues *clues) {
    return (clues->count + BLOCK_CLUES - 1) / BLOCK_CLUES;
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
