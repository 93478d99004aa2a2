// What happens when a deadline passes: a seat goes out, a tick is played, a table is cancelled.
#pragma once

#include "server/match/match_index.h"

void timeouts_enforce_all(MatchIndex *matches);
