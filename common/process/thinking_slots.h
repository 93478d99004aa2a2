// Lets only so many bot programs think at once. The rest wait in line, with their clocks stopped.
#pragma once

#include <event2/event.h>
#include <glib.h>

typedef struct ThinkingSlots ThinkingSlots;

ThinkingSlots *thinking_slots_new(int count);
// After every brain that uses them.
void thinking_slots_free(ThinkingSlots *slots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ThinkingSlots, thinking_slots_free)

// True if there was a free slot. Otherwise `admitted` is made active once one has been given to it.
gboolean thinking_slots_take(ThinkingSlots *slots, struct event *admitted);
// Gives up the slot, or the place in line.
void thinking_slots_release(ThinkingSlots *slots, struct event *admitted);
gboolean thinking_slots_have_line(const ThinkingSlots *slots);
