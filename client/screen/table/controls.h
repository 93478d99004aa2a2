// Makes the moves of the user's seats: from keys, or from a bot.
#pragma once

#include "client/drawing/screen_drawing.h"
#include "client/screen/app/app.h"

typedef struct Controls Controls;

// The match and the scene must outlive it.
Controls *controls_new(App *app, const MatchModel *match, Scene *scene);
void controls_free(Controls *controls);

// Offer it every message, after the match has had it. True if it answers a move or request of its
// own.
bool controls_take(Controls *controls, const ServerMessage *message);
// `same_link` is false if the app has replaced its link.
void controls_reconnected(Controls *controls, bool same_link);

void controls_ask_for_hint(Controls *controls);
void controls_switch_autopilot(Controls *controls);
// Hints and the autopilot come from this BOT from now on.
void controls_use_bot(Controls *controls, const char *bot);

// One row: the hint or who is awaited, and the clock.
void controls_draw(const Controls *controls, Area row);
