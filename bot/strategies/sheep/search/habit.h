// Learns how rivals choose between equally good steps: by some fixed order, or at random.
#pragma once

#include "bot/strategies/sheep/search/moves.h"
#include "common/base/random.h"

enum {
    HABIT_ORDERS = 24, // of the four directions
    HABIT_AT_RANDOM = HABIT_ORDERS,
    HABIT_COUNT,
};

// Plain data, which starts out zeroed.
typedef struct {
    double evidence[HABIT_COUNT]; // logarithms
} Habits;

// A rival made `move` where `ties` were its best.
void habits_observe(Habits *habits, MoveSet ties, int move);
// A habit, drawn as likely as the evidence makes it.
int habits_draw(const Habits *habits, Random *dice);

// What a rival with this habit does. `ties` is not empty.
int habit_pick(int habit, MoveSet ties, uint32_t random_number);
