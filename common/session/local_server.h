// A parlor-server that this program starts, and that ends with it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct LocalServer LocalServer;

typedef enum {
    LOCAL_SERVER_THROWAWAY, // on loopback, by invitation, with no store; never for strangers,
                            // as it has no limits of rate or number
    LOCAL_SERVER_PERSONAL,  // the same, but it keeps the user's own history
    LOCAL_SERVER_GUESTS,    // as a throwaway, but for strangers: the usual limits hold
    LOCAL_SERVER_ROOM,      // open to the LAN, with the default port and store
} LocalServerKind;

// Blocks for the moment that it takes to listen.
LocalServer *local_server_start(LocalServerKind kind, GError **error);
void local_server_free(LocalServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LocalServer, local_server_free)

// "127.0.0.1:PORT". The texts belong to the server object.
const char *local_server_address(const LocalServer *server);
// For LinkOptions; NULL for a room.
const char *local_server_invite(const LocalServer *server);
// What proves its host, in a HostAction; NULL unless it is a room.
const char *local_server_host_key(const LocalServer *server);
