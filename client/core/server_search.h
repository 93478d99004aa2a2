// Looks for servers on the local networks, by UDP broadcast.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct ServerSearch ServerSearch;

// The texts are plain.
typedef struct {
    char *address; // for --server
    char *name;
    char *release;
    unsigned players;
    bool locked;
    bool compatible;
    GBytes *server_id;
} FoundServer;

#define NO_SERVER_FOUND                                                                            \
    "No server answered. The host starts one with `parlor-server --lan`, or with \"Host for the "  \
    "room\" in the menu."

// It searches for about a second, and then has no events left on the loop.
ServerSearch *server_search_start(struct event_base *loop, GError **error);
void server_search_free(ServerSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ServerSearch, server_search_free)

bool server_search_is_searching(const ServerSearch *search);
// Of FoundServer, in the order of their answers. It belongs to the search.
const GPtrArray *server_search_servers(const ServerSearch *search);
// "needs a password" and the like, or "".
const char *server_search_remark(const FoundServer *server);
