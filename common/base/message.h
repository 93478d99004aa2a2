// Any protobuf message as bytes, or as a copy.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

// The caller owns the result.
static inline GBytes *message_pack(const ProtobufCMessage *message) {
    uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}

// It leaves out unknown fields. The caller frees it as one that the library has unpacked.
void *message_copy(const void *message);
// The room that one value of the field takes in a message's struct, or in a list.
size_t message_value_size(const ProtobufCFieldDescriptor *field);
