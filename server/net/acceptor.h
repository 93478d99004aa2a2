// Accepts connections, within the limits, and survives running out of file descriptors.
#pragma once

#include "server/app/server.h"

typedef struct Listener Listener;

// Takes the listening socket.
Listener *listener_new(Server *server, int socket);
void listener_free(Listener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Listener, listener_free)
