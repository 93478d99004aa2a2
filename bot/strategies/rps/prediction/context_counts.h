// Counts of what each player threw after each short context, with long and short memories.
#pragma once

#include "bot/strategies/rps/prediction/history.h"

typedef struct ContextCounts ContextCounts;

// The caller frees it with g_free.
ContextCounts *context_counts_new(void);
// Counts the round that was just added to the history.
void context_counts_learn(ContextCounts *context_counts, const History *history);
void context_counts_add_predictors(ContextCounts *context_counts, const History *history,
                                   Predictors *predictors);
