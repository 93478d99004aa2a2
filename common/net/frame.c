#include "common/net/frame.h"

#include "common/net/encoding.h"

enum {
    MAX_LENGTH_BYTES = 5,
    REQUEST_FIELD = 1
};

uint32_t frame_field_for(const ProtobufCMessageDescriptor *envelope, const ProtobufCMessage *body) {
    for (unsigned i = 0; i < envelope->n_fields; i++)
        if (envelope->fields[i].descriptor == body->descriptor)
            return envelope->fields[i].id;
    g_error("A %s cannot hold a %s", envelope->name, body->descriptor->name);
}

// The envelope is written here because the library would visit each of its members, twice.
uint8_t *frame_begin(GString *out, uint32_t request, uint32_t body_field, size_t body_size) {
    size_t size = (request ? 1 + encoding_varint_size(request) : 0) +
                  encoding_field_size(body_field, body_size);
    size_t start = out->len;
    g_string_set_size(out, start + encoding_varint_size(size) + size);
    uint8_t *at = encoding_put_varint((uint8_t *)out->str + start, size);
    return encoding_put_head(encoding_put_number(at, REQUEST_FIELD, request), body_field,
                             body_size);
}

void frame_append(GString *out, const ProtobufCMessageDescriptor *envelope, uint32_t request,
                  const ProtobufCMessage *body) {
    size_t size = protobuf_c_message_get_packed_size(body);
    protobuf_c_message_pack(body, frame_begin(out, request, frame_field_for(envelope, body), size));
}

ProtobufCMessageUnknownField frame_encode_field(uint32_t id, const ProtobufCMessage *value,
                                                Scratch *scratch) {
    size_t size = protobuf_c_message_get_packed_size(value);
    size_t whole = encoding_varint_size(size) + size;
    uint8_t *bytes = scratch_take(scratch, whole);
    protobuf_c_message_pack(value, encoding_put_varint(bytes, size));
    return (ProtobufCMessageUnknownField){id, PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED, whole, bytes};
}

FrameStatus frame_find(const uint8_t *bytes, size_t size, size_t max_message_size, Frame *frame) {
    uint64_t length = 0;
    for (size_t used = 0; used < MAX_LENGTH_BYTES;) {
        if (used == size)
            return FRAME_INCOMPLETE;
        uint8_t byte = bytes[used];
        length |= (uint64_t)(byte & 0x7f) << (7 * used++);
        if (length > max_message_size)
            break;
        if (byte & 0x80)
            continue;
        *frame = (Frame){bytes + used, (size_t)length, used + (size_t)length};
        return frame->size <= size ? FRAME_READY : FRAME_INCOMPLETE;
    }
    return FRAME_TOO_LARGE;
}

const ProtobufCMessage *frame_body(const ProtobufCMessage *envelope) {
    const ProtobufCMessageDescriptor *type = envelope->descriptor;
    // The members of a oneof share one place and one case number.
    const ProtobufCFieldDescriptor *member = &type->fields[type->n_fields - 1];
    if (G_STRUCT_MEMBER(uint32_t, envelope, member->quantifier_offset) == 0)
        return NULL;
    return G_STRUCT_MEMBER(const ProtobufCMessage *, envelope, member->offset);
}
