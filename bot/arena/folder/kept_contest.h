// The competition that an output folder holds, as its last run set it up.
#pragma once

#include "bot/arena/contest/contest.h"

// The contest has its seed, maps, games, ranking and entrants, but no matchups. The entrants have
// names, digests and intakes, but no bots.
Contest *kept_contest_load(const char *folder, GError **error);

// For a run that goes on in the folder. `kept` is left NULL if the folder holds no competition of
// that game, which is for out_folder_claim to judge.
bool kept_contest_find(const char *folder, const Game *game, Contest **kept, GError **error);
