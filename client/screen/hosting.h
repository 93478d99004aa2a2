// The gateway for browsers that runs while we host for the room.
#pragma once

#include "client/screen/app.h"

void hosting_free(Hosting *hosting);
