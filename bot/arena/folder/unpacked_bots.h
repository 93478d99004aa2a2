// Keeps the bots that came out of archives in the output folder, where the final finds them later.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"

// Moves each from the contest's `unpacked` folder to hand-ins/NAME, and removes those of earlier
// runs.
bool unpacked_bots_keep(OwnFiles *folder, Contest *contest, GError **error);
