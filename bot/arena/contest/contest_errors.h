// Each entrant's errors over all its games, with the first of each kind in the schedule's order.
#pragma once

#include "bot/arena/contest/contest.h"

// A BotErrors, or NULL, for each entrant. The caller unrefs the array.
GPtrArray *contest_errors(const Contest *contest);
