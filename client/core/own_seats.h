// The user's seats in one match: a SeatSession for each, kept in step with the match's model.
#pragma once

#include "client/core/match_model.h"
#include "common/session/seat_session.h"

typedef struct OwnSeats OwnSeats;

// The match must outlive it.
OwnSeats *own_seats_new(Link *link, const MatchModel *match);
void own_seats_free(OwnSeats *seats);

// Offer it every message, after the match has had it. `seat`, which may be NULL, is set
// to the one whose move was refused.
SeatReply own_seats_take(OwnSeats *seats, const ServerMessage *message, int *seat);
// Call it from the link's `ready`. The link may be a new one.
void own_seats_reconnected(OwnSeats *seats, Link *link);

// It lives as long as `seats`. NULL for a seat that has never been the user's.
SeatSession *own_seats_session(const OwnSeats *seats, int seat);
// Plays the move, if the seat is due.
void own_seats_move(OwnSeats *seats, int seat, const char *move);
// The seats that must move and have not. Those of a hot seat take turns, even at their own pace.
SeatSet own_seats_due(const OwnSeats *seats);
// Whether the server has yet to show that it has a move or resignation of ours.
bool own_seats_await_server(const OwnSeats *seats);
