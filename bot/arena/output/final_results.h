// The standings and the report of a final. They are in its folder only if the latest final that
// was begun there is complete.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"

// Before the first heat. An earlier final's get other names, until this one replaces them.
bool final_results_set_aside(OwnFiles *folder, GError **error);
// After the last heat.
bool final_results_write(OwnFiles *folder, const Contest *contest, GError **error);
