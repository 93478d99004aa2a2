// Searches for a way out from among several wolves.
#pragma once

#include "bot/strategies/sheep/search/scene.h"

// Takes `moves` that by the table outlast any one wolf for `ticks`. Returns those that begin a path
// which outlasts the horizon whatever the dice, or if none is found, those that begin the longest.
// The paths are kept in the scene.
MoveSet escape_moves(Scene *scene, const CaptureTable *captures, MoveSet moves, int ticks);
