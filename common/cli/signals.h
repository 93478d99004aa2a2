// How every program takes signals: from its loop, where a handler may do anything.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <signal.h>

typedef struct Signals Signals;
typedef void (*SignalHandler)(void *context, int number);

// Makes a write to a closed pipe, or past a limit on file size, fail instead of killing us.
void signals_ignore_write_failures(void);

// The list of signals ends with 0. They have their earlier effect again once this is freed.
Signals *signals_watch(struct event_base *loop, const int *numbers, SignalHandler handler,
                       void *context);
// The requests to stop: SIGINT and SIGTERM.
Signals *signals_watch_stop(struct event_base *loop, SignalHandler handler, void *context);
// A request to stop ends the loop's run.
Signals *signals_stop_loop(struct event_base *loop);
void signals_free(Signals *signals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signals, signals_free)
