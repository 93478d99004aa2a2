// Fits the network to examples, by backpropagation and Adam.
#pragma once

#include "bot/trainer/self_play.h"

// Plain data, aligned as a Network is.
typedef struct {
    Network network;
    Network gradient, momentum, variance;
    // One stage's weights by output, for the backward pass.
    struct {
        _Alignas(64) float second[HIDDEN][GATES];
        float third[HIDDEN][HIDDEN];
    } transposed;
} Learner;

// Gives a zeroed learner its first, random weights.
void learner_start(Learner *learner, Random *dice);
// One step on a batch. Returns the mean squared error before the step.
double learner_step(Learner *learner, const Example *batch, int count, float rate);
