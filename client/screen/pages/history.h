// The pages of history and ratings.
#pragma once

#include "client/screen/app/app.h"

void history_open(App *app);
void ratings_open(App *app, const Game *game);
