// The quick way into a game: one choice of whom to play.
#pragma once

#include "client/screen/app/app.h"

void quick_start_open(App *app, const Game *game);
