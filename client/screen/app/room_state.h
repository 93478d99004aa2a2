// Following the room that the app is in, and acting in it.
#pragma once

#include "client/screen/app/app.h"

#define HOST_ACTION(name) PARLOR__HOST_ACTION__KIND__##name

// Call on each login. If the room's server is ours, it proves so.
void room_state_follow(App *app);
// Keeps `app->room` up to date, and rings for a new challenge.
void room_state_take(App *app, const ServerMessage *message);

bool room_state_is_hosting(const App *app);
// A refusal becomes a notice.
void room_state_act(App *app, Parlor__HostAction__Kind kind, const char *text);
void room_state_ignore(App *app, const char *name, bool undo);
