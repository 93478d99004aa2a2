// A belief about a throw, as an arrow in the plane. The three throws point a third of a turn apart,
// and a mix of them is the sum of their arrows. So "what beats it" is a turn of the arrow, and one
// complex weight says both how far to trust a clue and how many times to second-guess it.
#pragma once

#include <math.h>

#include "common/games/rps/rules.h"

#define HALF_ROOT_3 0.8660254F

typedef struct {
    float x, y;
} Arrow;

// Any number from 0 up counts as a throw, modulo three.
static inline Arrow arrow_of(int move) {
    static const Arrow arrows[] = {{1, 0}, {-0.5F, HALF_ROOT_3}, {-0.5F, -HALF_ROOT_3}};
    return arrows[(unsigned)move % RPS_THROWS];
}

static inline Arrow arrow_scale(Arrow arrow, float factor) {
    return (Arrow){arrow.x * factor, arrow.y * factor};
}

// a + b * factor
static inline Arrow arrow_add(Arrow a, Arrow b, float factor) {
    return (Arrow){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Arrow arrow_times(Arrow a, Arrow b) {
    return (Arrow){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static inline Arrow arrow_turn(Arrow arrow, int steps) {
    return arrow_times(arrow, arrow_of(steps));
}

static inline float arrow_dot(Arrow a, Arrow b) {
    return a.x * b.x + a.y * b.y;
}

static inline Arrow arrow_mirror(Arrow arrow) {
    return (Arrow){arrow.x, -arrow.y};
}

// Shortens it to less than 1, and the more so the larger `doubt` is.
static inline Arrow arrow_squash(Arrow arrow, float doubt) {
    return arrow_scale(arrow, 1 / sqrtf(arrow_dot(arrow, arrow) + doubt));
}

static inline Arrow arrow_of_mix(const float shares[RPS_THROWS]) {
    return (Arrow){shares[0] - (shares[1] + shares[2]) / 2, (shares[1] - shares[2]) * HALF_ROOT_3};
}

// The throws that lie furthest along the arrow, as bits.
static inline unsigned arrow_leaders(Arrow arrow) {
    const float tolerance = 1e-3F;
    float a = arrow.x, b = arrow_dot(arrow, arrow_of(1)), c = -a - b;
    float least = MAX(a, MAX(b, c)) - tolerance;
    return (unsigned)((a >= least) | (b >= least) << 1 | (c >= least) << 2);
}

// An even mix of the throws whose bits are set.
static inline Arrow arrow_of_set(unsigned throws) {
    static const Arrow arrows[] = {
        [1] = {1, 0},     [2] = {-0.5F, HALF_ROOT_3},      [4] = {-0.5F, -HALF_ROOT_3},
        [6] = {-0.5F, 0}, [5] = {0.25F, -HALF_ROOT_3 / 2}, [3] = {0.25F, HALF_ROOT_3 / 2},
        [7] = {0, 0},
    };
    return arrows[throws];
}

// An arrow whose leaders are the throws that do best on average against this one.
static inline Arrow arrow_payoffs(Arrow arrow) {
    return (Arrow){-arrow.y, arrow.x};
}

// What a player throws who beats the likeliest throw.
static inline Arrow arrow_beat_likeliest(Arrow arrow) {
    return arrow_turn(arrow_of_set(arrow_leaders(arrow)), 1);
}

// What a player throws who wants the best payoff on average.
static inline Arrow arrow_best_reply(Arrow arrow) {
    return arrow_of_set(arrow_leaders(arrow_payoffs(arrow)));
}
