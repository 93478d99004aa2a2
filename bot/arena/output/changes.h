// What a run changes in the competition that its folder held.
#pragma once

#include "bot/arena/contest/contest.h"

// A line on stderr for each change, starting with "changed:". Both contests know their number of
// games and their entrants' digests.
void changes_print(const Contest *kept, const Contest *contest);
