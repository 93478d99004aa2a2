// Handlers for getting in, and for registering a name.
#pragma once

#include "server/net/connection.h"

void handshake_hello(Connection *connection, const Parlor__ClientMessage *message);
void handshake_login(Connection *connection, const Parlor__ClientMessage *message);
void handshake_enrol(Connection *connection, const Parlor__ClientMessage *message);
