// Learns how rivals choose between equally good steps: by some fixed order, or at random.
#pragma once

#include "bot/strategies/sheep/safety/moves.h"
#include "common/base/random.h"

enum {
    TIE_BREAK_ORDERS = 24, // of the four directions
    TIE_BREAK_AT_RANDOM = TIE_BREAK_ORDERS,
    TIE_BREAK_COUNT,
};

// Plain data, which starts out zeroed.
typedef struct {
    double evidence[TIE_BREAK_COUNT]; // logarithms
} TieBreaks;

// A rival made `move` where `ties` were its best.
void tie_breaks_observe(TieBreaks *tie_breaks, MoveSet ties, int move);
// A tie-break, drawn as likely as the evidence makes it.
int tie_breaks_draw(const TieBreaks *tie_breaks, Random *dice);

// What a rival with this tie-break does. `ties` is not empty.
int tie_break_pick(int tie_break, MoveSet ties, uint32_t random_number);
