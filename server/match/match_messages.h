// What the members of a match are told. Every view comes from the game's one view function.
#pragma once

#include "server/match/match.h"

// In the server's scratch. `reader` is NULL for the lobby.
Parlor__Table *news_describe_table(const Match *match, const Connection *reader);

// Sends the Table to every member. For `asker`, which may be NULL, it answers the request in hand.
void news_table(const Match *match, const Connection *asker);
// After a turn has been applied, or at the start.
void news_states(const Match *match);
void news_moved(const Match *match, int seat);
void news_result(const Match *match);

// For one who has just come: the present State, and the Result if there is one.
void news_catch_up(const Match *match, Connection *connection);
