// Getting to a table and leaving it.
#pragma once

#include "server/match/match.h"

void seating_create(Connection *connection, const Parlor__ClientMessage *message);
void seating_join(Connection *connection, const Parlor__ClientMessage *message);
void seating_watch(Connection *connection, const Parlor__ClientMessage *message);
void seating_leave(Connection *connection, const Parlor__ClientMessage *message);

// A client's game and settings, checked, for the caller to own; or NULL after a refusal.
Settings *seating_read_settings(Connection *connection, const char *game,
                                Parlor__Setting *const *list, size_t count);
bool seating_check_seats(Connection *connection, const Game *game, size_t seats);

// Gives a new connection every seat of its player that is away.
void seating_resume_all(Connection *connection);
// Its seats become away.
void seating_drop_connection(Connection *connection);

// For a match that has not started.
void seating_vacate(Match *match, SeatSet seats);
void seating_cancel(Match *match);
// After the end, only people stay at the table, for chat and a rematch.
void seating_clear_table(Match *match);
