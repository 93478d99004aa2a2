// The routes that take a file or an archive. Another thread unpacks it and looks for the bot.
#pragma once

#include "bot/arena/league/api/api.h"

void upload_routes_unpack(const Call *call);
void upload_routes_hand_in(const Call *call);
