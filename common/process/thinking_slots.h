// Lets only so many bot programs think at once. The rest wait in line, with their clocks stopped.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct ThinkingSlots ThinkingSlots;

// A slot, or a place in line. Its owner sets `admitted`, and keeps it in one place.
typedef struct {
    struct event *admitted;
    int parts; // of a slot; 0 while it claims none
} SlotClaim;

// Up to `quick_turns` that are expected to be quick count as one.
ThinkingSlots *thinking_slots_new(int count, int quick_turns);
// After every brain that uses them.
void thinking_slots_free(ThinkingSlots *slots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ThinkingSlots, thinking_slots_free)

// True if there was room. Otherwise the claim's event is made active once it has been given some.
bool thinking_slots_take(ThinkingSlots *slots, SlotClaim *claim, bool is_quick);
// Gives up the slot or the place in line, if it has one.
void thinking_slots_release(ThinkingSlots *slots, SlotClaim *claim);
bool thinking_slots_have_line(const ThinkingSlots *slots);
