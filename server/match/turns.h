// A match in play: its start, moves, ticks, seats going out, and its end.
#pragma once

#include "server/match/match.h"

// Tells the table of a change of seats, and starts the match if they are all taken. For `asker`,
// which may be NULL, the Table answers the request in hand.
void turns_start_if_full(Match *match, const Connection *asker);

// Takes a move that is due and legal. If it is not, nothing happens and turns_refuse_move says why.
bool turns_take_move(Connection *connection, const Parlor__Move *move);
void turns_refuse_move(Connection *connection, const Parlor__ClientMessage *message);
void turns_forfeit(Connection *connection, const Parlor__ClientMessage *message);
void turns_autopilot(Connection *connection, const Parlor__ClientMessage *message);

// Does nothing if the seat is no longer in play.
void turns_put_out(Match *match, int seat, Fault fault, const char *detail);
void turns_tick(Match *match);
