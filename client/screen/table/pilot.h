// Makes the moves of the user's seats: from keys, from a held direction, or from a bot.
#pragma once

#include "client/drawing/screen_drawing.h"
#include "client/screen/app/app.h"

typedef struct Pilot Pilot;

// The match and the scene must outlive it.
Pilot *pilot_new(App *app, const MatchModel *match, Scene *scene);
void pilot_free(Pilot *pilot);

// Offer it every message, after the match has had it. True if it answers the pilot's own request.
bool pilot_take(Pilot *pilot, const ServerMessage *message);
// `same_link` is false if the app has replaced its link.
void pilot_reconnected(Pilot *pilot, bool same_link);

void pilot_ask_for_hint(Pilot *pilot);
void pilot_switch_autopilot(Pilot *pilot);
// Hints and the autopilot come from this BOT from now on.
void pilot_use_bot(Pilot *pilot, const char *bot);

// One row: the hint or who is awaited, and the clock.
void pilot_draw(const Pilot *pilot, Area row);
