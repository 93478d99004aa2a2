// Looks for servers on the local networks, by UDP broadcast.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Finder Finder;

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
Finder *finder_start(struct event_base *loop, GError **error);
void finder_free(Finder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finder, finder_free)

bool finder_is_searching(const Finder *finder);
// Of FoundServer, in the order of their answers. It belongs to the finder.
const GPtrArray *finder_servers(const Finder *finder);
// "needs a password" and the like, or "".
const char *finder_remark(const FoundServer *server);
