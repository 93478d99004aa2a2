#include "bot/strategies/sheep/tie_breaks.h"

#include <glib.h>
#include <math.h>

static const double LAPSE = 0.1; // how often a rival with an order seems to stray from it

int tie_break_pick(int tie_break, MoveSet ties, uint32_t random_number) {
    if (tie_break == TIE_BREAK_AT_RANDOM || !(ties & (ties - 1)))
        return pick_move(ties, random_number);
    // The tie-break's digits, in falling bases, say which of the remaining directions comes next.
    MoveSet rest = MOVE_BIT(SHEEP_DIRECTIONS) - 1;
    for (int base = SHEEP_DIRECTIONS; base > 0; tie_break /= base--) {
        int direction = pick_move(rest, (uint32_t)tie_break);
        if (ties & MOVE_BIT(direction))
            return direction;
        rest &= ~MOVE_BIT(direction);
    }
    return SHEEP_STAY;
}

void tie_breaks_observe(TieBreaks *tie_breaks, MoveSet ties, int move) {
    if (!(ties & MOVE_BIT(move)))
        return;
    double by_chance = 1.0 / __builtin_popcount(ties);
    for (int tie_break = 0; tie_break < TIE_BREAK_ORDERS; tie_break++)
        tie_breaks->evidence[tie_break] +=
            log(LAPSE * by_chance + (tie_break_pick(tie_break, ties, 0) == move ? 1 - LAPSE : 0));
    tie_breaks->evidence[TIE_BREAK_AT_RANDOM] += log(by_chance);
}

int tie_breaks_draw(const TieBreaks *tie_breaks, Random *dice) {
    double most = tie_breaks->evidence[0];
    for (int tie_break = 1; tie_break < TIE_BREAK_COUNT; tie_break++)
        most = MAX(most, tie_breaks->evidence[tie_break]);
    double total = 0;
    int drawn = 0;
    for (int tie_break = 0; tie_break < TIE_BREAK_COUNT; tie_break++) {
        // Before any evidence, chance is as likely as all the orders together.
        double weight = exp(tie_breaks->evidence[tie_break] - most) *
                        (tie_break == TIE_BREAK_AT_RANDOM ? TIE_BREAK_ORDERS : 1);
        total += weight;
        if (random_unit(dice) * total < weight)
            drawn = tie_break;
    }
    return drawn;
}
