#include "common/brain/gate.h"

struct Gate {
    int free_places;
    GQueue line; // of events
};

Gate *gate_new(int places) {
    Gate *gate = g_new0(Gate, 1);
    gate->free_places = places;
    return gate;
}

void gate_free(Gate *gate) {
    if (!gate)
        return;
    g_queue_clear(&gate->line);
    g_free(gate);
}

gboolean gate_enter(Gate *gate, struct event *admitted) {
    if (gate->free_places == 0) {
        g_queue_push_tail(&gate->line, admitted);
        return FALSE;
    }
    gate->free_places--;
    return TRUE;
}

void gate_leave(Gate *gate, struct event *admitted) {
    if (g_queue_remove(&gate->line, admitted))
        return;
    struct event *next = g_queue_pop_head(&gate->line);
    if (next)
        event_active(next, 0, 0);
    else
        gate->free_places++;
}
