// Pairs everybody with everybody, `length` times. One who comes late still meets all the others.
#pragma once

#include "common/results/pairings/crosstable.h"

// Those paired so far, and the fewest that are still needed.
int round_robin_rounds(const Crosstable *table);
// A win is worth 1 point, also by walkover. Sitting out is worth none.
void round_robin_pair(Crosstable *table, const bool *is_present, int most_seats);
