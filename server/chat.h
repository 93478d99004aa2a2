// Chat at a table.
#pragma once

#include "server/connection.h"

void chat_say(Connection *connection, const Parlor__ClientMessage *message);
