// A protobuf message as bytes.
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>

// The caller owns the result.
static inline GBytes *message_pack(const ProtobufCMessage *message) {
    uint8_t *bytes = g_malloc(protobuf_c_message_get_packed_size(message) + 1);
    return g_bytes_new_take(bytes, protobuf_c_message_pack(message, bytes));
}
