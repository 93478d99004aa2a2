// Reads a connection's frames and has them handled, within its budget for one pass of the loop.
#pragma once

#include "server/net/connection.h"

// The callback for a readable socket; `data` is its connection.
void inbox_read(evutil_socket_t socket, short what, void *data);
// Goes on with those whose budget ran out in an earlier pass.
void inbox_continue_all(Server *server);
