#include "common/process/thinking_slots.h"

struct ThinkingSlots {
    int parts_of_a_slot, free_parts;
    GQueue line; // of claims
};

ThinkingSlots *thinking_slots_new(int count, int quick_turns) {
    ThinkingSlots *slots = g_new(ThinkingSlots, 1);
    *slots = (ThinkingSlots){.parts_of_a_slot = quick_turns, .free_parts = count * quick_turns};
    return slots;
}

void thinking_slots_free(ThinkingSlots *slots) {
    if (!slots)
        return;
    g_queue_clear(&slots->line);
    g_free(slots);
}

bool thinking_slots_take(ThinkingSlots *slots, SlotClaim *claim, bool is_quick) {
    claim->parts = is_quick ? 1 : slots->parts_of_a_slot;
    if (slots->line.length > 0 || claim->parts > slots->free_parts) {
        g_queue_push_tail(&slots->line, claim);
        return false;
    }
    slots->free_parts -= claim->parts;
    return true;
}

void thinking_slots_release(ThinkingSlots *slots, SlotClaim *claim) {
    if (claim->parts == 0)
        return;
    if (!g_queue_remove(&slots->line, claim))
        slots->free_parts += claim->parts;
    claim->parts = 0;
    event_del(claim->admitted);
    for (const SlotClaim *next;
         (next = g_queue_peek_head(&slots->line)) && next->parts <= slots->free_parts;) {
        g_queue_pop_head(&slots->line);
        slots->free_parts -= next->parts;
        event_active(next->admitted, EV_TIMEOUT, 0);
    }
}

bool thinking_slots_have_line(const ThinkingSlots *slots) {
    return slots->line.length > 0;
}
