// Finds the tournaments that a client names or lists, in memory or in the store.
#pragma once

#include "server/tournament/tournament_index.h"

// An unfinished tournament, by its code as people type it. Otherwise the request in hand has been
// answered: with the finished tournament, or with a refusal. Guessing codes is slowed.
Tournament *tournament_search(TournamentIndex *tournaments, Client *client, const char *typed_code);
// For a Join or Watch: if the code is a tournament's, refuses with IS_TOURNAMENT and returns true.
bool tournament_search_redirect(TournamentIndex *tournaments, Client *client,
                                const char *typed_code);

void tournament_search_list(TournamentIndex *tournaments, Client *client,
                            const Parlor__ClientMessage *message);
