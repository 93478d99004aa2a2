// Finds the server once, at the start, so that no visitor's arrival waits on a name look-up.
#pragma once

#include <event2/event.h>
#include <glib.h>

#include "common/session/link_options.h"

// The first of its addresses at which a server answers, in numbers. The caller frees it.
// If `may_be_plain`, and only if the server has no TLS, this sets the options' `no_tls`.
char *server_lookup(struct event_base *loop, LinkOptions *server, bool may_be_plain,
                    GError **error);
