#include "common/process/thinking_slots.h"

struct ThinkingSlots {
    int free_count;
    GQueue line; // of events
};

ThinkingSlots *thinking_slots_new(int count) {
    ThinkingSlots *slots = g_new0(ThinkingSlots, 1);
    slots->free_count = count;
    return slots;
}

void thinking_slots_free(ThinkingSlots *slots) {
    if (!slots)
        return;
    g_queue_clear(&slots->line);
    g_free(slots);
}

gboolean thinking_slots_take(ThinkingSlots *slots, struct event *admitted) {
    if (slots->free_count == 0) {
        g_queue_push_tail(&slots->line, admitted);
        return FALSE;
    }
    slots->free_count--;
    return TRUE;
}

void thinking_slots_release(ThinkingSlots *slots, struct event *admitted) {
    if (g_queue_remove(&slots->line, admitted))
        return;
    struct event *next = g_queue_pop_head(&slots->line);
    if (next)
        event_active(next, 0, 0);
    else
        slots->free_count++;
}

gboolean thinking_slots_have_line(const ThinkingSlots *slots) {
    return slots->line.length > 0;
}
