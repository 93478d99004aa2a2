// Getting to a table and leaving it.
#pragma once

#include "server/match/match_index.h"

void seating_join(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
void seating_watch(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
void seating_leave(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);

// Gives the client its player's seats back, or an open one; or refuses.
void seating_join_match(MatchIndex *matches, Match *match, Client *client);
// Gives a new client every seat of its player that is away.
void seating_resume_all(MatchIndex *matches, Client *client);
// Its seats become away.
void seating_drop_client(MatchIndex *matches, Client *client);
// Takes all its seats from a player, whom the caller holds. Those matches are not rated.
void seating_evict(MatchIndex *matches, const Player *player, Parlor__Unrated reason,
                   const char *detail);
