// Lays out all of a contest's games before any is played.
#pragma once

#include "bot/arena/contest/contest.h"

// Whether the game can be played in that format by so many entrants.
bool schedule_check(const Contest *contest, GError **error);

// The contest has passed that check and has its seed. `games` is in all for a match, for each
// pairing and map in a round-robin, and otherwise for each entrant and map; 0 takes the default.
bool schedule_make(Contest *contest, int games, GError **error);
