// Tells a key that is tapped from one that is held down. A terminal reports no release, so a held
// key shows only by its repeats: one after a delay, and the rest in quick succession.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct HeldKey HeldKey;
typedef void (*TapHandler)(void *context, const char *move);

HeldKey *held_key_new(struct event_base *loop, TapHandler on_tap, void *context);
void held_key_free(HeldKey *key);

// These two take every press, as the move that it stands for.
// Whether it follows the same one faster than a finger can.
bool held_key_is_repeat(HeldKey *key, const char *move);
// Calls the handler once for a held key. A second tap waits until it cannot be a first repeat.
void held_key_filter(HeldKey *key, const char *move);
