// Plans a grazing tour by beam search over the forecast, a tick at a time.
#pragma once

#include "bot/strategies/sheep/forecast.h"

enum {
    MAX_PLAN_TICKS = 100,
    MAX_BEAM_WIDTH = 1024,
};

typedef struct {
    int length;
    int work;    // that the search took, in animals moved
    float worth; // in tufts, the later ones counting less
    uint8_t moves[MAX_PLAN_TICKS];
} Plan;

typedef struct {
    int width, ticks;
    MoveSet first_moves; // not empty
} BeamShape;

// As wide as `work`, counted in animals moved, allows for so many ticks. It may begin with any
// safe move.
BeamShape beam_shape(const Forecast *forecast, int ticks, int work);

// The best plan found, of at least one move. The `old` one stays in the beam while it is safe, so
// a new plan is seldom worse.
Plan tour_search(Forecast *forecast, const Future *present, BeamShape shape, const Plan *old);
