// Chat at a table.
#pragma once

#include "server/room/room.h"

void chat_say(Room *room, Client *client, const Parlor__ClientMessage *message);
