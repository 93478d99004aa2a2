// Plans among rivals, whose steps can only be guessed.
#pragma once

#include "bot/strategies/sheep/tour_search.h"

// What has been seen of the rivals. Plain data, which starts out zeroed.
typedef struct {
    TieBreaks tie_breaks;
    uint32_t tick; // of the situation that the rest is from
    int sheep_count;
    int cells[MAX_SEATS];
    MoveSet expected[MAX_SEATS];
} RivalPlanner;

// The plan whose first move does best over several guesses at the rivals and the wolves' dice.
Plan rival_planner_plan(RivalPlanner *planner, Forecast *forecast, const Future *present,
                        const Plan *old, Random *dice);
