// Counts of what each player threw after each short context, with long and short memories.
#pragma once

#include "bot/strategies/rps/champion/history.h"

typedef struct Tallies Tallies;

// The caller frees it with g_free.
Tallies *tallies_new(void);
// Counts the round that was just added to the history.
void tallies_learn(Tallies *tallies, const History *history);
void tallies_add_clues(Tallies *tallies, const History *history, Clues *clues);
