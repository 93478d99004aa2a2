#include "common/net/turn_frames.h"

#include "common/net/encoding.h"

// Field numbers, from parlor.proto.
enum {
    REQUEST = 1,
    MATCH = 1,
    SEAT = 2,
    MOVE_TURN = 3,
    MOVE_TEXT = 4,
    STATE_STEP = 3,
    STATE_TURN = 4,
    STATE_LEGAL = 5,
    STATE_WAITING = 6,
    STATE_CLOCK = 7,
    STATE_VIEW = 8,
    STATE_KEPT = 9,
};

typedef struct {
    const uint8_t *at, *end;
} Reader;

// Takes the field if it comes next, with a value below 2^28; otherwise takes nothing and gives 0.
static uint32_t take_field(Reader *reader, uint32_t id, ProtobufCWireType type) {
    if (reader->at == reader->end || *reader->at != (id << 3 | type))
        return 0;
    uint32_t value = 0;
    for (int size = 1; size <= 4 && size < reader->end - reader->at; size++) {
        value |= (uint32_t)(reader->at[size] & 0x7f) << 7 * (size - 1);
        if (reader->at[size] < 0x80) {
            reader->at += 1 + size;
            return value;
        }
    }
    return 0;
}

static bool take_text(Reader *reader, uint32_t id, char *text, size_t room) {
    size_t size = take_field(reader, id, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
    if (size == 0 || size >= room || size > (size_t)(reader->end - reader->at))
        return false;
    *(char *)mempcpy(text, reader->at, size) = '\0';
    reader->at += size;
    return true;
}

bool turn_frames_read_move(const Frame *frame, ShortMove *move) {
    Reader reader = {frame->message, frame->message + frame->message_size};
    take_field(&reader, REQUEST, PROTOBUF_C_WIRE_TYPE_VARINT);
    uint32_t size = take_field(&reader, PARLOR__CLIENT_MESSAGE__BODY_MOVE,
                               PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED);
    if (size != reader.end - reader.at ||
        !take_text(&reader, MATCH, move->match, sizeof move->match))
        return false;
    move->seat = take_field(&reader, SEAT, PROTOBUF_C_WIRE_TYPE_VARINT);
    move->turn = take_field(&reader, MOVE_TURN, PROTOBUF_C_WIRE_TYPE_VARINT);
    return take_text(&reader, MOVE_TEXT, move->move, sizeof move->move) && reader.at == reader.end;
}

ProtobufCBinaryData turn_frames_encode_view(const ProtobufCMessage *view, Scratch *scratch) {
    uint32_t id = frame_field_for(&parlor__view__descriptor, view);
    size_t size = protobuf_c_message_get_packed_size(view);
    ProtobufCBinaryData bytes = {encoding_field_size(id, size), NULL};
    bytes.data = scratch_take(scratch, bytes.len);
    protobuf_c_message_pack(view, encoding_put_head(bytes.data, id, size));
    return bytes;
}

void turn_frames_append_state(GString *out, const Parlor__State *state, ProtobufCBinaryData view) {
    uint8_t head[(MAX_LEGAL_MOVES + STATE_VIEW) * (MAX_FIELD_HEAD_BYTES + MAX_MOVE_BYTES)];
    uint8_t *at = encoding_put_bytes(head, MATCH, state->match, CODE_LENGTH);
    at = encoding_put_number(at, SEAT, state->seat < 0 ? 1 : 2 * (uint32_t)state->seat); // zigzag
    at = encoding_put_number(at, STATE_STEP, state->step);
    at = encoding_put_number(at, STATE_TURN, state->turn);
    for (size_t i = 0; i < state->n_legal; i++)
        at = encoding_put_bytes(at, STATE_LEGAL, state->legal[i],
                                strnlen(state->legal[i], MAX_MOVE_BYTES));
    at = encoding_put_number(at, STATE_WAITING, state->waiting);
    at = encoding_put_number(at, STATE_CLOCK, state->clock_ms);
    size_t head_size = (size_t)(encoding_put_head(at, STATE_VIEW, view.len) - head);
    const ProtobufCMessage *kept = state->shortening_case ? &state->kept->base : NULL;
    size_t kept_size = kept ? protobuf_c_message_get_packed_size(kept) : 0;
    size_t size = head_size + view.len + (kept ? encoding_field_size(STATE_KEPT, kept_size) : 0);

    at = frame_begin(out, 0, PARLOR__SERVER_MESSAGE__BODY_STATE, size);
    at = mempcpy(mempcpy(at, head, head_size), view.data, view.len);
    if (kept)
        protobuf_c_message_pack(kept, encoding_put_head(at, STATE_KEPT, kept_size));
}
