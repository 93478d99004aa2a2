// Erases from a competition's folder all that Parlor wrote of those who are no longer entrants.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"

// Once the results have been written without them. A live final that they played in goes too.
bool former_entrants_erase(OwnFiles *folder, const Contest *contest, GError **error);
