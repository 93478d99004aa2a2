// A bot process that is asked about every turn of one of the user's seats.
#pragma once

#include "client/core/match_model.h"
#include "common/session/seat_session.h"

typedef struct HintBot HintBot;

// It has a new answer, or with `failure` it has died. It may free the hint bot.
typedef void HintBotHandler(void *context, const char *failure);

// The seat's session and the match must outlive it. `bot` is any BOT.
HintBot *hint_bot_new(struct event_base *loop, SeatSession *session, const MatchModel *match,
                      int seat, const char *bot, HintBotHandler *handler, void *context,
                      GError **error);
void hint_bot_free(HintBot *hint_bot);

// For the seat's present turn; NULL until it has one.
const char *hint_bot_move(const HintBot *hint_bot);
