// Who meets whom on which deal, in each format.
#pragma once

#include "bot/arena/contest/contest.h"

// Whether the game can be played in that format by so many entrants.
bool formats_check(const Contest *contest, GError **error);

// The contest has passed that check and has its seed. `games` is on each map for a match, for each
// pairing and map in a round-robin, and otherwise for each entrant and map; 0 takes the default.
bool formats_lay_out(Contest *contest, int games, GError **error);
