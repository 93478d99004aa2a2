// The page that tells the room how to come to our server.
#pragma once

#include "client/screen/app/app.h"

// Starts hosting, unless we do already.
void hosting_open(App *app);
