// Reads a connection's frames and has them handled, within its budget for one pass of the loop.
#pragma once

#include "server/net/connection_private.h"

// For a readable stream.
void inbox_read(Connection *connection);
// Goes on with those whose budget ran out in an earlier pass.
void inbox_continue_all(ConnectionPool *pool);
