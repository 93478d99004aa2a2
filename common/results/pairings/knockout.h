// A bracket, drawn by lot. Two entrants play the best of `length` games; if that leaves them level
// they play up to two more, and then a lot decides.
#pragma once

#include "common/results/pairings/crosstable.h"

// The games of one slot of the bracket.
typedef struct {
    const Pairing *latest;
    int games; // the latest included
    int entrants[2];
    double lead; // of the first, in games
    int winner;  // an entrant, or -1
    bool is_by_lot;
} KnockoutTie;

int knockout_rounds(const Crosstable *table);
int knockout_slots(const Crosstable *table, int round);
// One for each slot of a round that has been paired. The caller frees them.
KnockoutTie *knockout_ties(const Crosstable *table, int round);

// The present round while one of its ties needs another game; 0 once there is a winner.
int knockout_next_round(const Crosstable *table);
void knockout_pair(Crosstable *table, const bool *is_present, int most_seats);
// A point for each round that an entrant has come through.
void knockout_add_up(const Crosstable *table, PointsRow *rows);
