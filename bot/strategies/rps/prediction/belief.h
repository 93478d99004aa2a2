// A belief about a throw, as a vector in the plane. The three throws point a third of a turn apart,
// and a mix of them is the sum of their vectors. So "what beats it" is a rotation, and one complex
// weight says both how far to trust a predictor and how many times to second-guess it.
#pragma once

#include <math.h>

#include "common/games/rps/rules.h"

#define HALF_ROOT_3 0.8660254F

typedef struct {
    float x, y;
} Belief;

// Any number from 0 up counts as a throw, modulo three.
static inline Belief belief_of(int move) {
    static const Belief beliefs[] = {{1, 0}, {-0.5F, HALF_ROOT_3}, {-0.5F, -HALF_ROOT_3}};
    return beliefs[(unsigned)move % RPS_THROWS];
}

static inline Belief belief_scale(Belief belief, float factor) {
    return (Belief){belief.x * factor, belief.y * factor};
}

// a + b * factor
static inline Belief belief_add(Belief a, Belief b, float factor) {
    return (Belief){a.x + b.x * factor, a.y + b.y * factor};
}

static inline Belief belief_times(Belief a, Belief b) {
    return (Belief){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static inline Belief belief_turn(Belief belief, int steps) {
    return belief_times(belief, belief_of(steps));
}

static inline float belief_dot(Belief a, Belief b) {
    return a.x * b.x + a.y * b.y;
}

static inline Belief belief_mirror(Belief belief) {
    return (Belief){belief.x, -belief.y};
}

// Shortens it to less than 1, and the more so the larger `doubt` is.
static inline Belief belief_squash(Belief belief, float doubt) {
    return belief_scale(belief, 1 / sqrtf(belief_dot(belief, belief) + doubt));
}

static inline Belief belief_of_mix(const float shares[RPS_THROWS]) {
    return (Belief){shares[0] - (shares[1] + shares[2]) / 2, (shares[1] - shares[2]) * HALF_ROOT_3};
}

// The throws that lie furthest along the belief, as bits.
static inline unsigned belief_leaders(Belief belief) {
    const float tolerance = 1e-3F;
    float a = belief.x, b = belief_dot(belief, belief_of(1)), c = -a - b;
    float least = MAX(a, MAX(b, c)) - tolerance;
    return (unsigned)((a >= least) | (b >= least) << 1 | (c >= least) << 2);
}

// An even mix of the throws whose bits are set.
static inline Belief belief_of_set(unsigned throws) {
    static const Belief beliefs[] = {
        [1] = {1, 0},     [2] = {-0.5F, HALF_ROOT_3},      [4] = {-0.5F, -HALF_ROOT_3},
        [6] = {-0.5F, 0}, [5] = {0.25F, -HALF_ROOT_3 / 2}, [3] = {0.25F, HALF_ROOT_3 / 2},
        [7] = {0, 0},
    };
    return beliefs[throws];
}

// A belief whose leaders are the throws that do best on average against this one.
static inline Belief belief_payoffs(Belief belief) {
    return (Belief){-belief.y, belief.x};
}

// What a player throws who beats the likeliest throw.
static inline Belief belief_beat_likeliest(Belief belief) {
    return belief_turn(belief_of_set(belief_leaders(belief)), 1);
}

// What a player throws who wants the best payoff on average.
static inline Belief belief_best_reply(Belief belief) {
    return belief_of_set(belief_leaders(belief_payoffs(belief)));
}
