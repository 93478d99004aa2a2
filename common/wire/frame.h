// Frames: a varint length and one ClientMessage or ServerMessage.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/scratch.h"

// Appends a frame whose envelope, of type `envelope`, holds `body` in the field for its type.
void frame_append(GString *out, const ProtobufCMessageDescriptor *envelope, uint32_t request,
                  const ProtobufCMessage *body);

// Encodes a message once, as the field `id` of any number of others: give it to each as its one
// unknown field, which the library copies as it is.
ProtobufCMessageUnknownField frame_encode_field(uint32_t id, const ProtobufCMessage *value,
                                                Scratch *scratch);

typedef enum {
    FRAME_READY,
    FRAME_INCOMPLETE,
    FRAME_TOO_LARGE, // known from the length alone
} FrameStatus;

typedef struct {
    const uint8_t *message;
    size_t message_size;
    size_t size; // with the length in front
} Frame;

// Finds the frame at the start of the bytes.
FrameStatus frame_find(const uint8_t *bytes, size_t size, size_t max_message_size, Frame *frame);

// The member that is set in a message's one oneof, or NULL.
const ProtobufCMessage *frame_body(const ProtobufCMessage *envelope);
