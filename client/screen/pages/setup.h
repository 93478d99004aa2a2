// The form for a new match.
#pragma once

#include "client/screen/app/app.h"

void setup_open(App *app, const Game *game);
