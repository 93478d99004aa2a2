// Any protobuf message as bytes, or as a copy.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

// The caller owns the result.
static inline GBytes *message_pack(const ProtobufCMessage *message) {
    uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}

// It leaves out unknown fields. The caller frees it as one that the library has unpacked.
void *message_copy(const void *message);
// Whether the field is a list of messages that hold only single int32s, as the cells of a map do.
// These lie side by side in each struct, right after its base.
bool message_is_list_of_numbers(const ProtobufCFieldDescriptor *field);
// The room that one value of the field takes in a message's struct, or in a list.
size_t message_value_size(const ProtobufCFieldDescriptor *field);
