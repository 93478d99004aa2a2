// Which matches count for ratings.
#pragma once

#include "server/match/match.h"

// For a match whose seats are all taken.
bool rating_rules_allow(const Match *match);
