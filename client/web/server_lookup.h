// Finds the server once, at the start, so that no visitor's arrival waits on a name look-up.
#pragma once

#include <event2/event.h>
#include <glib.h>

// The first of its addresses at which a server answers, in numbers. The caller frees it.
char *server_lookup(struct event_base *loop, const char *address, GError **error);
