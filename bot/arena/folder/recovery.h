// The migration of a folder from Parlor 1.0.0, whose competition.json names neither the maps nor
// the number of games. Its replays tell them.
#pragma once

#include "bot/arena/contest/contest.h"

// Gives a contest that has its entrants all else that kept_contest_load promises. `numbers` are the
// settings that competition.json does name. False if they make no competition.
bool recovery_complete(const char *folder, Contest *contest, const Settings *numbers,
                       const char *seed);
