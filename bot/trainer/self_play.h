// Games of the network against itself, turned into positions with the values to learn.
#pragma once

#include "bot/strategies/pigtail/network.h"

typedef struct {
    Position position;
    float target;
} Example;

// Fills all `count` examples, in random order. As in TD(lambda), `lambda` is the share of the
// next position's error that is passed back.
void self_play(const Network *network, float lambda, Random *dice, Example *examples, int count);
