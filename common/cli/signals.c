#include "common/cli/signals.h"

struct Signals {
    SignalHandler handler;
    void *context;
    GPtrArray *events;
};

void signals_ignore_write_failures(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void on_signal(evutil_socket_t number, short what G_GNUC_UNUSED, void *data) {
    const Signals *signals = data;
    signals->handler(signals->context, number);
}

static void free_event(void *event) {
    event_free(event);
}

Signals *signals_watch(struct event_base *loop, const int *numbers, SignalHandler handler,
                       void *context) {
    Signals *signals = g_new(Signals, 1);
    *signals = (Signals){handler, context, g_ptr_array_new_with_free_func(free_event)};
    for (; *numbers; numbers++) {
        struct event *event = evsignal_new(loop, *numbers, on_signal, signals);
        event_add(event, NULL);
        g_ptr_array_add(signals->events, event);
    }
    return signals;
}

Signals *signals_watch_stop(struct event_base *loop, SignalHandler handler, void *context) {
    return signals_watch(loop, (const int[]){SIGINT, SIGTERM, 0}, handler, context);
}

static void break_loop(void *loop, int number G_GNUC_UNUSED) {
    event_base_loopbreak(loop);
}

Signals *signals_stop_loop(struct event_base *loop) {
    return signals_watch_stop(loop, break_loop, loop);
}

void signals_free(Signals *signals) {
    if (!signals)
        return;
    g_ptr_array_unref(signals->events);
    g_free(signals);
}
