// Finds a competition's entrants among bots and folders of hand-ins.
#pragma once

#include "bot/arena/contest/contest.h"

// Adds them to the contest in the order of their names, with their digests, and lists what is no
// entrant as skipped. The output folder is passed over.
bool entrants_find(Contest *contest, char *const *arguments, const char *output_folder,
                   GError **error);
