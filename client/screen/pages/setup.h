// The form for a new match.
#pragma once

#include "client/screen/app/app.h"

void setup_open(App *app, const Game *game);
void setup_open_challenge(App *app, const Game *game, const char *rival);
