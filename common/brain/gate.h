// Lets only so many bot programs think at once. The rest wait in line, with their clocks stopped.
#pragma once

#include <event2/event.h>
#include <glib.h>

typedef struct Gate Gate;

Gate *gate_new(int places);
// After every brain that uses it.
void gate_free(Gate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

// True if there was a place. Otherwise `admitted` is made active once one has been given to it.
gboolean gate_enter(Gate *gate, struct event *admitted);
// Gives up the place, or the place in line.
void gate_leave(Gate *gate, struct event *admitted);
