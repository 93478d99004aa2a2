// A bot process that is asked about every turn of one of the user's seats.
#pragma once

#include "client/core/match_model.h"
#include "common/session/seat_session.h"

typedef struct Adviser Adviser;

// It has a new answer, or with `failure` it has died. It may free the adviser.
typedef void AdviserHandler(void *context, const char *failure);

// The seat's session and the match must outlive it. `bot` is any BOT.
Adviser *adviser_new(struct event_base *loop, SeatSession *session, const MatchModel *match,
                     int seat, const char *bot, AdviserHandler *handler, void *context,
                     GError **error);
void adviser_free(Adviser *adviser);

// For the seat's present turn; NULL until it has one.
const char *adviser_move(const Adviser *adviser);
