// The pigtail champion: the trained network, and the search on top of it.
#pragma once

#include "bot/strategies/pigtail/network.h"

const Network *champion_network(void);
int champion_choice(const Position *position, int moves_since_draw);
// What it would do at a glance, looking only one move ahead.
int champion_glance(const Position *position);
