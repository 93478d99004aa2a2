// Going to another server: one that was found, or one whose address is typed.
#pragma once

#include "client/screen/app/app.h"

// Searches by broadcast.
void servers_open(App *app);
void servers_ask_address(App *app);
