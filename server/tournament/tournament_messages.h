// What the followers of a tournament are told.
#pragma once

#include "server/tournament/tournament.h"

// These are in the server's scratch, and say nothing of a reader. The summary has no standings
// and no pairings.
Parlor__Tournament *tournament_messages_summary(Tournament *tournament);
Parlor__Tournament *tournament_messages_describe(Tournament *tournament);

// Answers the request in hand.
void tournament_messages_answer(Tournament *tournament, const Client *reader, bool all_standings);
// Tells the followers.
void tournament_messages_send_news(Tournament *tournament);
