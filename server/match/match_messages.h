// What the members of a match are told. Every view comes from the game's one view function.
#pragma once

#include "server/match/match_index.h"

// In the server's scratch. `reader` is NULL for the lobby.
Parlor__Table *match_messages_describe_table(const Match *match, const Client *reader);

// Sends the Table to every member. For `asker`, which may be NULL, it answers the request in hand.
void match_messages_send_table(MatchIndex *matches, const Match *match, const Client *asker);
// After a turn has been applied, or at the start.
void match_messages_send_states(Match *match);
void match_messages_send_moved(const Match *match, int seat);
void match_messages_send_result(const Match *match);

// For one who has just come: the present State, and the Result if there is one.
void match_messages_catch_up(Match *match, Client *client);
