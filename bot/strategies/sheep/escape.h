// Searches for a way out from among several wolves.
#pragma once

#include "bot/strategies/sheep/safety.h"

// Those of safety.moves that begin a path which outlasts the horizon whatever the dice. If none is
// found, those that begin the longest. The paths are kept in the scene.
MoveSet escape_moves(Scene *scene, Safety safety);
