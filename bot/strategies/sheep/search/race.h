// Plans among rivals, whose steps can only be guessed.
#pragma once

#include "bot/strategies/sheep/search/beam.h"

// What has been seen of the rivals. Plain data, which starts out zeroed.
typedef struct {
    Habits habits;
    uint32_t tick; // of the scene that the rest is from
    int sheep_count;
    int cells[MAX_SEATS];
    MoveSet expected[MAX_SEATS];
} Race;

// The plan whose first move does best over several guesses at the rivals and the wolves' dice.
Plan race_plan(Race *race, Forecast *forecast, const Future *present, const Plan *old,
               Random *dice);
