// The best of a finished competition, as the entrants of a new contest.
#pragma once

#include "bot/arena/contest/contest.h"

// The contest has the first `top` of the folder's standings, in that order, and its ranking.
// `settings` gets the competition's, as KEY=VALUE, for the caller to free. Standings that are not
// those of the folder's last run are refused.
Contest *finalists_load(const char *folder, int top, GStrv *settings, GError **error);
