// The fields in which each view differs from the last, as JSON. Most of a view, such as a map's
// grass, is seldom changed, and so is not written out and compared on every step.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

typedef struct ViewChanges ViewChanges;

ViewChanges *view_changes_new(const ProtobufCMessageDescriptor *view_type);
void view_changes_free(ViewChanges *changes);

// Appends two objects that differ just as the last view and this one do. They are the whole views
// if those have different keys, and before the first there is an empty one.
void view_changes_append(ViewChanges *changes, const ProtobufCMessage *view, GString *before,
                         GString *after);
