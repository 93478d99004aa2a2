// Move and State, the two messages of every turn, read and written directly. Through the library
// they took a fifth of the server's time. Tests hold these to the library's results.
#pragma once

#include "common/base/limits.h"
#include "common/net/frame.h"
#include "parlor.pb-c.h"

typedef struct {
    char match[CODE_LENGTH + 1];
    uint32_t seat, turn;
    char move[MAX_MOVE_BYTES + 1];
} ShortMove;

// False unless the frame is a short Move, as a protobuf library would write it, and nothing else.
bool turn_frames_read_move(const Frame *frame, ShortMove *move);

// The bytes of a View around a game's view, in the scratch.
ProtobufCBinaryData turn_frames_encode_view(const ProtobufCMessage *view, Scratch *scratch);
// Appends a frame with the State, whose own `view` is ignored.
void turn_frames_append_state(GString *out, const Parlor__State *state, ProtobufCBinaryData view);
