// Holds a connection's output until it is committed, and then until its socket takes it.
#pragma once

#include "server/net/connection.h"

// The buffer to append whole frames to.
GString *outbox_of(Connection *connection);
// Only after a commit. It frees the connections that are gone.
void outbox_send_all(Server *server);
// Goes ahead of the output that awaits its commit.
void outbox_send_at_once(Connection *connection, const GString *frame);
