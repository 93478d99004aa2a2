// The first page: the games, the other things to do, and the live lobby.
#pragma once

#include "client/screen/app/app.h"

void menu_open(App *app);
