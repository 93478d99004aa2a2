// Pairs those with like points who have not met, and a series' tables.
#pragma once

#include "common/results/pairings/crosstable.h"

// Enough rounds to find a winner, and too few to force a second meeting.
int swiss_default_rounds(int entrants);
// A win is worth 1 point, and so is a bye.
void swiss_pair(Crosstable *table, const bool *is_present, int most_seats);
// As few tables as there can be. Whatever their size, first place is worth a point for each other
// player of the round, and a bye half of that.
void swiss_pair_series(Crosstable *table, const bool *is_present, int most_seats);
