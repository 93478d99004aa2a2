// Any protobuf message as JSON and back, driven by its descriptor: field names are keys, zeros
// are written, absent messages are null, enums are their names and bytes are hexadecimal. Of a
// oneof, only the member that is set is written.
#pragma once

#include <glib.h>
#include <jansson.h>

#include "common/base/scratch.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// Appends one line of compact JSON, with no newline. It builds no tree, so it suits hot paths.
void message_json_append(const ProtobufCMessage *message, GString *out);
// Appends the value of one of its fields: nothing for a member of a oneof that is not set.
void message_json_append_field(const ProtobufCMessage *message,
                               const ProtobufCFieldDescriptor *field, GString *out);
// Appends a key that needs no escapes, after a comma unless it is the first. Returns `out`.
GString *message_json_append_key(const char *key, GString *out);
// Appends a JSON string, quotes included.
void message_json_append_text(const char *text, GString *out);
void message_json_append_number(int64_t number, GString *out);

// The message lives in the scratch. Unknown keys are ignored; a wrong type is an error.
ProtobufCMessage *message_json_read(const ProtobufCMessageDescriptor *type, const json_t *json,
                                    Scratch *scratch, GError **error);
