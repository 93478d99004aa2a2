// Every cell that some wolf could be on. Wolves ignore each other, so along one path of the sheep
// this is all that matters, and it costs far less than trying their dice in combination.
#pragma once

#include "bot/strategies/sheep/search/scene.h"

enum {
    MAX_PACK = 128
};

// Plain data.
typedef struct {
    int count;
    Threat threats[MAX_PACK];
} Pack;

// The wolves as they are now.
void pack_gather(Pack *pack, const Scene *scene);

// The pack a tick later, with the sheep then on this cell, less the wolves that cannot reach it in
// `ticks` more.
void pack_advance(const Pack *pack, const Scene *scene, int sheep, int ticks, Pack *next);

// The same in whatever order the wolves are listed.
uint32_t pack_hash(const Pack *pack);
