#include "bot/strategies/sheep/search/habit.h"

#include <glib.h>
#include <math.h>

static const double LAPSE = 0.1; // how often a rival with an order seems to stray from it

int habit_pick(int habit, MoveSet ties, uint32_t random_number) {
    if (habit == HABIT_AT_RANDOM || !(ties & (ties - 1)))
        return pick_move(ties, random_number);
    // The habit's digits, in falling bases, say which of the remaining directions comes next.
    MoveSet rest = MOVE_BIT(SHEEP_DIRECTIONS) - 1;
    for (int base = SHEEP_DIRECTIONS; base > 0; habit /= base--) {
        int direction = pick_move(rest, (uint32_t)habit);
        if (ties & MOVE_BIT(direction))
            return direction;
        rest &= ~MOVE_BIT(direction);
    }
    return SHEEP_STAY;
}

void habits_observe(Habits *habits, MoveSet ties, int move) {
    if (!(ties & MOVE_BIT(move)))
        return;
    double by_chance = 1.0 / __builtin_popcount(ties);
    for (int habit = 0; habit < HABIT_ORDERS; habit++)
        habits->evidence[habit] +=
            log(LAPSE * by_chance + (habit_pick(habit, ties, 0) == move ? 1 - LAPSE : 0));
    habits->evidence[HABIT_AT_RANDOM] += log(by_chance);
}

int habits_draw(const Habits *habits, Random *dice) {
    double most = habits->evidence[0];
    for (int habit = 1; habit < HABIT_COUNT; habit++)
        most = MAX(most, habits->evidence[habit]);
    double total = 0;
    int drawn = 0;
    for (int habit = 0; habit < HABIT_COUNT; habit++) {
        // Before any evidence, chance is as likely as all the orders together.
        double weight =
            exp(habits->evidence[habit] - most) * (habit == HABIT_AT_RANDOM ? HABIT_ORDERS : 1);
        total += weight;
        if (random_unit(dice) * total < weight)
            drawn = habit;
    }
    return drawn;
}
