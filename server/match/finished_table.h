// Who stays at a table after the end, for chat and a rematch: people stay at a few, and bots and
// mere organisers at none.
#pragma once

#include "server/match/match_index.h"

// For every member of a match that has just ended.
void finished_table_clear(MatchIndex *matches, Match *match);
// For one member. The caller settles the match.
void finished_table_keep_or_dismiss(MatchIndex *matches, Match *match, Client *client);
