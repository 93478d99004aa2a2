// A competition's final: the standings between heats, and each heat as a table to watch.
#pragma once

#include "client/screen/app/app.h"

void final_stage_open(App *app);
