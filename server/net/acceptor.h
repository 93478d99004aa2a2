// Accepts connections for the pool, and survives running out of file descriptors.
#pragma once

#include "server/net/connection_pool.h"

typedef struct Acceptor Acceptor;

// Takes the listening socket.
Acceptor *acceptor_new(ServerContext *context, ConnectionPool *pool, int socket);
void acceptor_free(Acceptor *acceptor);
