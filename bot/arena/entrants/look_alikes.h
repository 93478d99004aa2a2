// Finds entrants whose source is the same but for comments and spacing.
#pragma once

#include "bot/arena/contest/contest.h"

// Sets their `look_alikes`, and warns the organiser of each such group.
void look_alikes_find(Contest *contest);
