// The long lists of the last view that passed between two parties, such as a map's grass, so that
// the next view can leave out what has not changed. Each side has one, and gives it every view.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "parlor.pb-c.h"

typedef struct ViewMemory ViewMemory;

// As in State.
typedef struct {
    const ProtobufCMessage *view;
    size_t kept_count;
    Parlor__KeptItems **kept;
} ShortView;

ViewMemory *view_memory_new(const ProtobufCMessageDescriptor *view_type);
void view_memory_free(ViewMemory *memory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ViewMemory, view_memory_free)

// Both results point into the memory and into what was given, and last until the next call.
ShortView view_memory_shorten(ViewMemory *memory, const ProtobufCMessage *whole);
// Whether the field is a list that the last view_memory_shorten() found as it was before.
bool view_memory_is_unchanged(const ViewMemory *memory, const ProtobufCFieldDescriptor *field);
// NULL if it keeps items that there never were.
const ProtobufCMessage *view_memory_restore(ViewMemory *memory, ShortView sent);
