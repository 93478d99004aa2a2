// Chat at a table.
#pragma once

#include "server/net/connection.h"

void chat_say(Connection *connection, const Parlor__ClientMessage *message);
