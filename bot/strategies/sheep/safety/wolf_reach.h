// Every cell that some wolf could be on. Wolves ignore each other, so along one path of the sheep
// this is all that matters, and it costs far less than trying their dice in combination.
#pragma once

#include "bot/strategies/sheep/safety/situation.h"

enum {
    MAX_THREATS = 128
};

// Plain data.
typedef struct {
    int count;
    Threat threats[MAX_THREATS];
} WolfReach;

// The wolves as they are now.
void wolf_reach_gather(WolfReach *reach, const Situation *situation);

// The reach a tick later, with the sheep then on this cell, less the wolves that cannot reach it in
// `ticks` more.
void wolf_reach_advance(const WolfReach *reach, const Situation *situation, int sheep, int ticks,
                        WolfReach *next);

// The same in whatever order the wolves are listed.
uint32_t wolf_reach_hash(const WolfReach *reach);
