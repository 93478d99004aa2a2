// Searches for a way out from among several wolves.
#pragma once

#include "bot/strategies/sheep/safety/situation.h"

// Those of safety.moves that begin a path which outlasts the horizon whatever the dice. If none is
// found, those that begin the longest. The paths are kept in the situation.
MoveSet escape_moves(Situation *situation, Safety safety);
