// Finds the match that a client names, in memory or in the store.
#pragma once

#include "server/match/match_index.h"

// Capitals, without spaces and dashes; empty if that is no code.
void match_search_tidy_code(const char *typed, char code[CODE_LENGTH + 2]);
// Finds a code as people type it, or refuses. Guessing codes is slowed.
Match *match_search(MatchIndex *matches, Client *client, const char *typed_code);
// The same for a match where the player has a seat. It tells nothing of others, so it is no guess.
Match *match_search_own(MatchIndex *matches, Client *client, const char *typed_code);
