// Frames: a varint length and one ClientMessage or ServerMessage.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/base/scratch.h"

// Appends a frame whose envelope, of type `envelope`, holds `body` in the field for its type.
void frame_append(GString *out, const ProtobufCMessageDescriptor *envelope, uint32_t request,
                  const ProtobufCMessage *body);

// The same in two steps: the caller writes the body's bytes where this points.
uint8_t *frame_begin(GString *out, uint32_t request, uint32_t body_field, size_t body_size);
// The number of the envelope's field for that type of body.
uint32_t frame_field_for(const ProtobufCMessageDescriptor *envelope, const ProtobufCMessage *body);

// Encodes a message now, as the field `id` of another: give it to that one as an unknown field,
// which the library copies as it is.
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
