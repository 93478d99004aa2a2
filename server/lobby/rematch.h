// A finished match played again: its seats are kept for those who are still at its table.
#pragma once

#include "server/match/match_index.h"

// Offers a rematch with these settings, which it takes, or refuses.
void rematch_offer(MatchIndex *matches, Match *earlier, Client *client, Settings *taken);
// For a player who has left the finished table: its rematch goes on without them.
void rematch_note_leaver(MatchIndex *matches, const Match *earlier, const Player *player);
