// A built-in bot. It is asked each of its seat's turns once and in order, and decides from the
// views alone: its answer may not have been the move that was played.
#pragma once

#include "common/brain/question.h"

typedef struct {
    const char *name;
    const char *help; // one line
    // For "name:N"; a strategy with max_parameter 0 takes none.
    int min_parameter, max_parameter, default_parameter;

    // Both optional: the memory for one match, made just before its first `choose`.
    void *(*start)(const Question *first, int parameter);
    void (*free)(void *memory);
    // Returns a legal move: static, or one of question->legal. The dice come from question->seed.
    const char *(*choose)(void *memory, const Question *question, Random *dice);
} Strategy;

// A game's own strategies, ending with NULL; each is defined in GAME/strategies.c.
typedef struct {
    const Strategy *const *strategies;
    // Whether a view from outside is one that these strategies can read safely.
    bool (*view_is_sound)(const Question *question);
} StrategySet;
