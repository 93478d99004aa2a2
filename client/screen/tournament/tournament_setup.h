// The dialog that makes a tournament.
#pragma once

#include "client/screen/app/app.h"

// It starts with that game chosen.
void tournament_setup_open(App *app, const Game *game);
