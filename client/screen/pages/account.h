// The user's name, and registering it.
#pragma once

#include "client/screen/app/app.h"

void account_open(App *app);
