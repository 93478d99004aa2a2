// The server's tournaments, or the user's finished ones.
#pragma once

#include "client/screen/app/app.h"

// A new tournament starts with that game chosen.
void tournament_list_open(App *app, const Game *game, bool past);
