// Holds a connection's output until it is committed, and then until its stream takes it.
#pragma once

#include "server/net/connection_private.h"

// The buffer to append whole frames to.
GString *outbox_of(Connection *connection);
// Lets all that is held go. Only after a commit.
void outbox_release(Connection *connection);
// Writes as much of what is released as the stream takes.
void outbox_write(Connection *connection);
// Goes ahead of the output that awaits its commit.
void outbox_send_at_once(Connection *connection, const GString *frame);
// Whether more waits for its client to read than the limits allow.
bool outbox_is_overfull(const Connection *connection);
