// Searches for a way out from among several wolves.
#pragma once

#include "bot/strategies/sheep/safety/situation.h"

// Those of safety.moves that begin a path which outlasts the horizon whatever the dice. If none is
// found, those that begin the longest. The paths are kept in the situation.
MoveSet escape_moves(Situation *situation, Safety safety);

// For a sheep with no rivals: the ticks, up to `horizon`, for which a path that begins with this
// move is proved to last. The horizon is at most ESCAPE_HORIZON. The path is kept in the
// situation.
int escape_proved_ticks(Situation *situation, const CaptureTimes *captures, int move, int horizon);
