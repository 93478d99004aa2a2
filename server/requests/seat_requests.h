// Handlers for what a client asks for one of its seats.
#pragma once

#include "server/match/match_index.h"

// For a Move that turns_take_move did not take: says why.
void seat_requests_move(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
void seat_requests_steer(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
void seat_requests_forfeit(MatchIndex *matches, Client *client,
                           const Parlor__ClientMessage *message);
void seat_requests_autopilot(MatchIndex *matches, Client *client,
                             const Parlor__ClientMessage *message);
