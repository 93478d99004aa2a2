// The page of who is here, with the lobby's chat, challenges and the host's controls.
#pragma once

#include "client/screen/app/app.h"

void people_open(App *app);
