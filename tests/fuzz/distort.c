#include "tests/fuzz/distort.h"

#include <string.h>
#include <sys/socket.h>

#include "common/base/message.h"
#include "common/net/frame.h"

enum {
    MAX_CHANGES = 8,
    MAX_LIST_LENGTH = 80
};

typedef ProtobufCFieldDescriptor Field;

static void clear_value(const Field *field, void *value, Scratch *scratch) {
    memset(value, 0, message_value_size(field));
    if (field->type == PROTOBUF_C_TYPE_STRING)
        *(const char **)value = "";
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        const ProtobufCMessageDescriptor *type = field->descriptor;
        *(void **)value = scratch_take(scratch, type->sizeof_message);
        protobuf_c_message_init(type, *(void **)value);
    }
}

static void change_message(ProtobufCMessage *message, Choices *choices, Scratch *scratch);

static void change_value(const Field *field, void *value, Choices *choices, Scratch *scratch) {
    if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
        if (!*(void **)value)
            clear_value(field, value, scratch);
        change_message(*(void **)value, choices, scratch);
    } else if (field->type == PROTOBUF_C_TYPE_STRING) {
        *(char **)value = choose_text(choices, scratch);
    } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData *bytes = value;
        if (bytes->len > 0 && choose(choices, 2)) {
            bytes->data[choose(choices, bytes->len)] = (uint8_t)choose(choices, 256);
        } else {
            char *text = choose_text(choices, scratch);
            *bytes = (ProtobufCBinaryData){strlen(text), (uint8_t *)text};
        }
    } else {
        memcpy(value, &(uint64_t){choose_number(choices)}, message_value_size(field));
    }
}

static void change_list(const Field *field, char **items, size_t *count, Choices *choices,
                        Scratch *scratch) {
    size_t size = message_value_size(field);
    if (*count > 0 && choose(choices, 4) < 3) {
        change_value(field, *items + size * (size_t)choose(choices, *count), choices, scratch);
        return;
    }
    size_t length = (size_t)choose(choices, MAX_LIST_LENGTH);
    char *resized = scratch_take(scratch, size * length);
    for (size_t i = 0; i < length; i++)
        if (*count > 0)
            memcpy(resized + size * i, *items + size * (i % *count), size);
        else
            clear_value(field, resized + size * i, scratch);
    *items = resized;
    *count = length;
}

static void change_message(ProtobufCMessage *message, Choices *choices, Scratch *scratch) {
    const ProtobufCMessageDescriptor *type = message->descriptor;
    if (type->n_fields == 0)
        return;
    // The last field gets half of the changes if it is a message, as a State's view is.
    const Field *field = &type->fields[type->n_fields - 1];
    if (field->type != PROTOBUF_C_TYPE_MESSAGE || choose(choices, 2))
        field = &type->fields[choose(choices, type->n_fields)];
    void *value = G_STRUCT_MEMBER_P(message, field->offset);
    void *quantifier = G_STRUCT_MEMBER_P(message, field->quantifier_offset);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) {
        uint32_t *member = quantifier;
        if (*member == 0 || choose_rarely(choices)) {
            *member = field->id;
            clear_value(field, value, scratch);
        }
        field = protobuf_c_message_descriptor_get_field(type, *member);
    }
    if (field->label == PROTOBUF_C_LABEL_REPEATED)
        change_list(field, value, quantifier, choices, scratch);
    else if (choose_rarely(choices))
        memset(value, 0, message_value_size(field));
    else
        change_value(field, value, choices, scratch);
}

const ProtobufCMessage *distort(const ProtobufCMessage *message, Choices *choices,
                                Scratch *scratch) {
    if (choose(choices, 256) < 208)
        return message;
    g_autoptr(GBytes) bytes = message_pack(message);
    ProtobufCMessage *copy =
        scratch_unpack(scratch, message->descriptor, g_bytes_get_data(bytes, NULL),
                       g_bytes_get_size(bytes), G_MAXINT);
    for (int changes = choose(choices, MAX_CHANGES); changes >= 0; changes--)
        change_message(copy, choices, scratch);
    return copy;
}

void distort_bytes(GString *bytes, Choices *choices) {
    while (bytes->len > 0 && choose(choices, 256) >= 252) {
        size_t place = (size_t)choose(choices, bytes->len);
        if (choose_rarely(choices))
            g_string_truncate(bytes, place);
        else
            bytes->str[place] = (char)choose(choices, 256);
    }
}

void distort_and_send(int socket, const ProtobufCMessageDescriptor *envelope, uint32_t request,
                      const ProtobufCMessage *body, Choices *choices) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(GString) frame = g_string_new("");
    frame_append(frame, envelope, request, distort(body, choices, scratch));
    distort_bytes(frame, choices);
    send(socket, frame->str, frame->len, MSG_NOSIGNAL);
}
