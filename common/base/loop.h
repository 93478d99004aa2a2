// libevent's loop under a name that g_autoptr can take.
#pragma once

#include <event2/event.h>
#include <glib.h>

typedef struct event_base EventLoop;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EventLoop, event_base_free)
