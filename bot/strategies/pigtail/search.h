// The champion's search: expectimax over the network's values, deepest along the likeliest lines.
#pragma once

#include "bot/strategies/pigtail/network.h"

// The worth of each choice to the mover, from -1 to 1; -INFINITY for a suit that it does not hold.
// `effort` is about the most positions that the network is asked to value. The search ends sooner
// if one choice is clearly best, and the values are then rough.
void search_value_choices(const Network *network, const Position *position, int effort,
                          float values[CHOICES]);
// Among equals, a draw.
int search_best_choice(const float values[CHOICES]);
