// What a table shows until its seats are full.
#pragma once

#include "client/screen/app.h"
#include "client/wish.h"

void waiting_draw(const App *app, const Match *match, const Wish *wish, Area whole);
