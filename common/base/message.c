#include "common/base/message.h"

size_t message_value_size(const ProtobufCFieldDescriptor *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_DOUBLE:
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return sizeof(uint64_t);
    default:
        return sizeof(uint32_t);
    }
}

bool message_is_list_of_numbers(const ProtobufCFieldDescriptor *field) {
    if (field->label != PROTOBUF_C_LABEL_REPEATED || field->type != PROTOBUF_C_TYPE_MESSAGE)
        return false;
    const ProtobufCMessageDescriptor *type = field->descriptor;
    for (unsigned i = 0; i < type->n_fields; i++)
        if (type->fields[i].type != PROTOBUF_C_TYPE_INT32 ||
            type->fields[i].label != PROTOBUF_C_LABEL_NONE ||
            type->fields[i].offset != sizeof(ProtobufCMessage) + i * sizeof(int32_t))
            return false;
    return type->n_fields > 0;
}

// Replaces what a value points to by a copy.
static void own_value(const ProtobufCFieldDescriptor *field, void *value) {
    void **pointer = value;
    ProtobufCBinaryData *bytes = value;
    if (field->type == PROTOBUF_C_TYPE_BYTES)
        bytes->data = g_memdup2(bytes->data, bytes->len);
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        *pointer = g_strdup(*pointer ? *pointer : "");
    else if (field->type == PROTOBUF_C_TYPE_MESSAGE && *pointer)
        *pointer = message_copy(*pointer);
}

// Not by packing and unpacking: the library accepts unknown fields that it then writes in a form
// that it cannot read.
void *message_copy(const void *message) {
    const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)message)->descriptor;
    ProtobufCMessage *copy = g_memdup2(message, type->sizeof_message);
    *copy = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(type);
    for (unsigned i = 0; i < type->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &type->fields[i];
        char **value = G_STRUCT_MEMBER_P(copy, field->offset);
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            size_t size = message_value_size(field);
            size_t count = G_STRUCT_MEMBER(size_t, copy, field->quantifier_offset);
            *value = g_memdup2(*value, count * size);
            for (size_t item = 0; item < count; item++)
                own_value(field, *value + item * size);
        } else if (!(field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF) ||
                   G_STRUCT_MEMBER(uint32_t, copy, field->quantifier_offset) == field->id) {
            own_value(field, value);
        }
    }
    return copy;
}
