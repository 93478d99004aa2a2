#include "tests/fuzz/heard.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/net/frame.h"
#include "tests/fuzz/world.h"

void heard_require_utf8(const ProtobufCMessage *message) {
    for (unsigned i = 0; message && i < message->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &message->descriptor->fields[i];
        const void *quantifier = G_STRUCT_MEMBER_P(message, field->quantifier_offset);
        void *const *values = G_STRUCT_MEMBER_P(message, field->offset);
        size_t count = 1;
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            count = *(const size_t *)quantifier;
            values = *values;
        } else if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
            count = *(const uint32_t *)quantifier == field->id;
        }
        for (size_t j = 0; j < count; j++)
            if (field->type == PROTOBUF_C_TYPE_MESSAGE)
                heard_require_utf8(values[j]);
            else if (field->type == PROTOBUF_C_TYPE_STRING)
                REQUIRE(g_utf8_validate(values[j], -1, NULL));
    }
}

bool heard_read(int socket, GString *unread, const ProtobufCMessageDescriptor *envelope,
                HeardHandler *handler, void *context) {
    char bytes[4096];
    ssize_t size;
    while ((size = read(socket, bytes, sizeof bytes)) > 0)
        g_string_append_len(unread, bytes, size);
    bool is_open = size < 0 && errno == EAGAIN;

    size_t used = 0;
    Frame frame;
    FrameStatus status;
    while ((status = frame_find((const uint8_t *)unread->str + used, unread->len - used,
                                MAX_SERVER_FRAME_BYTES, &frame)) == FRAME_READY) {
        ProtobufCMessage *message =
            protobuf_c_message_unpack(envelope, NULL, frame.message_size, frame.message);
        REQUIRE(message);
        handler(context, message);
        protobuf_c_message_free_unpacked(message, NULL);
        used += frame.size;
    }
    REQUIRE(status == FRAME_INCOMPLETE);
    g_string_erase(unread, 0, (gssize)used);
    return is_open;
}
