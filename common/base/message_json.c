#include "common/base/message_json.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/message.h"

typedef ProtobufCFieldDescriptor Field;

static size_t element_size(const Field *field) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return sizeof(uint64_t);
    default:
        return sizeof(uint32_t);
    }
}

void message_json_append_text(const char *text, GString *out) {
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    g_string_append_c(out, '"');
    for (const char *at = mended ? mended : text; *at; at++) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(out, '\\');
        // An escaped '<' keeps the text from ending a script element.
        if (g_ascii_iscntrl(*at) || *at == '<')
            g_string_append_printf(out, "\\u%04x", (unsigned)*at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append_c(out, '"');
}

enum {
    MAX_NUMBER_BYTES = 21
};

// Without printf, since views are mostly small numbers and bot programs get one every turn.
static char *put_unsigned(uint64_t number, char *at) {
    if (number >= 10)
        at = put_unsigned(number / 10, at);
    *at = (char)('0' + number % 10);
    return at + 1;
}

static char *put_signed(int64_t number, char *at) {
    if (number < 0)
        *at++ = '-';
    return put_unsigned((uint64_t)ABS(number), at);
}

static void append_unsigned(uint64_t number, GString *out) {
    char digits[MAX_NUMBER_BYTES];
    for (const char *at = digits, *end = put_unsigned(number, digits); at < end; at++)
        g_string_append_c(out, *at);
}

void message_json_append_number(int64_t number, GString *out) {
    if (number < 0)
        g_string_append_c(out, '-');
    append_unsigned((uint64_t)ABS(number), out);
}

// A map's cells are most of a view, so they are written straight into room that is made once.
static void append_list_of_numbers(const ProtobufCMessageDescriptor *type,
                                   const ProtobufCMessage *const *items, size_t count,
                                   GString *out) {
    size_t start = out->len, most = strlen(",}");
    for (unsigned i = 0; i < type->n_fields; i++)
        most += strlen(",\"\":") + strlen(type->fields[i].name) + MAX_NUMBER_BYTES;
    char *at = g_string_set_size(out, start + count * most)->str + start;
    for (size_t item = 0; item < count; item++) {
        if (item > 0)
            *at++ = ',';
        for (unsigned i = 0; i < type->n_fields; i++) {
            *at++ = i > 0 ? ',' : '{';
            *at++ = '"';
            for (const char *letter = type->fields[i].name; *letter; letter++)
                *at++ = *letter;
            *at++ = '"';
            *at++ = ':';
            at = put_signed(G_STRUCT_MEMBER(int32_t, items[item], type->fields[i].offset), at);
        }
        *at++ = '}';
    }
    g_string_truncate(out, (size_t)(at - out->str));
}

static void append_double(double number, GString *out) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, isfinite(number) ? g_ascii_dtostr(digits, sizeof digits, number) : "null");
}

static void append_bytes(const ProtobufCBinaryData *bytes, GString *out) {
    size_t size = 2 * bytes->len + 1;
    g_autofree char *digits = g_malloc0(size);
    if (bytes->len)
        sodium_bin2hex(digits, size, bytes->data, bytes->len);
    message_json_append_text(digits, out);
}

static void append_enum(const Field *field, int number, GString *out) {
    const ProtobufCEnumValue *known =
        protobuf_c_enum_descriptor_get_value(field->descriptor, number);
    if (known)
        message_json_append_text(known->name, out);
    else
        message_json_append_number(number, out);
}

static void append_value(const Field *field, const void *value, GString *out) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
        message_json_append_number(*(const int32_t *)value, out);
        break;
    case PROTOBUF_C_TYPE_UINT32:
        append_unsigned(*(const uint32_t *)value, out);
        break;
    case PROTOBUF_C_TYPE_UINT64:
        append_unsigned(*(const uint64_t *)value, out);
        break;
    case PROTOBUF_C_TYPE_DOUBLE:
        append_double(*(const double *)value, out);
        break;
    case PROTOBUF_C_TYPE_BOOL:
        g_string_append(out, *(const protobuf_c_boolean *)value ? "true" : "false");
        break;
    case PROTOBUF_C_TYPE_ENUM:
        append_enum(field, *(const int *)value, out);
        break;
    case PROTOBUF_C_TYPE_STRING:
        message_json_append_text(*(char *const *)value ? *(char *const *)value : "", out);
        break;
    case PROTOBUF_C_TYPE_BYTES:
        append_bytes(value, out);
        break;
    case PROTOBUF_C_TYPE_MESSAGE:
        message_json_append(*(const ProtobufCMessage *const *)value, out);
        break;
    default:
        g_error("The field %s has a type with no JSON form", field->name);
    }
}

static void append_field(const ProtobufCMessage *message, const Field *field, GString *out) {
    const void *member = G_STRUCT_MEMBER_P(message, field->offset);
    if (field->label != PROTOBUF_C_LABEL_REPEATED) {
        append_value(field, member, out);
        return;
    }
    size_t count = G_STRUCT_MEMBER(size_t, message, field->quantifier_offset);
    g_string_append_c(out, '[');
    bool is_numbers = count > 0 && message_is_list_of_numbers(field);
    if (is_numbers)
        append_list_of_numbers(field->descriptor, *(const ProtobufCMessage *const *const *)member,
                               count, out);
    for (size_t i = 0; !is_numbers && i < count; i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        append_value(field, *(char *const *)member + i * element_size(field), out);
    }
    g_string_append_c(out, ']');
}

static bool is_unset(const ProtobufCMessage *message, const Field *field) {
    return field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF &&
           G_STRUCT_MEMBER(uint32_t, message, field->quantifier_offset) != field->id;
}

void message_json_append_field(const ProtobufCMessage *message, const Field *field, GString *out) {
    if (!is_unset(message, field))
        append_field(message, field, out);
}

GString *message_json_append_key(const char *key, GString *out) {
    if (out->len > 0 && out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    g_string_append_c(out, '"');
    for (const char *letter = key; *letter; letter++)
        g_string_append_c(out, *letter);
    g_string_append_c(out, '"');
    return g_string_append_c(out, ':');
}

void message_json_append(const ProtobufCMessage *message, GString *out) {
    if (!message) {
        g_string_append(out, "null");
        return;
    }
    g_string_append_c(out, '{');
    for (unsigned i = 0; i < message->descriptor->n_fields; i++) {
        const Field *field = &message->descriptor->fields[i];
        if (!is_unset(message, field))
            append_field(message, field, message_json_append_key(field->name, out));
    }
    g_string_append_c(out, '}');
}

static bool is_whole(const json_t *json, int64_t min, int64_t max) {
    return json_is_integer(json) && json_integer_value(json) >= min &&
           json_integer_value(json) <= max;
}

static bool read_enum(const Field *field, const json_t *json, int *value) {
    const ProtobufCEnumValue *known =
        json_is_string(json) ? protobuf_c_enum_descriptor_get_value_by_name(field->descriptor,
                                                                            json_string_value(json))
                             : NULL;
    *value = known ? known->value : 0;
    return known;
}

static bool read_bytes(const json_t *json, Scratch *scratch, ProtobufCBinaryData *bytes) {
    size_t digits = json_string_length(json);
    bytes->data = scratch_take(scratch, digits / 2 + 1);
    return json_is_string(json) && sodium_hex2bin(bytes->data, digits / 2, json_string_value(json),
                                                  digits, NULL, &bytes->len, NULL) == 0;
}

static bool read_scalar(const Field *field, const json_t *json, Scratch *scratch, void *value) {
    switch (field->type) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_SINT32:
        *(int32_t *)value = (int32_t)json_integer_value(json);
        return is_whole(json, INT32_MIN, INT32_MAX);
    case PROTOBUF_C_TYPE_UINT32:
        *(uint32_t *)value = (uint32_t)json_integer_value(json);
        return is_whole(json, 0, UINT32_MAX);
    case PROTOBUF_C_TYPE_UINT64:
        *(uint64_t *)value = (uint64_t)json_integer_value(json);
        return is_whole(json, 0, INT64_MAX);
    case PROTOBUF_C_TYPE_DOUBLE:
        *(double *)value = json_number_value(json);
        return json_is_number(json);
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)value = json_is_true(json);
        return json_is_boolean(json);
    case PROTOBUF_C_TYPE_ENUM:
        return read_enum(field, json, value);
    case PROTOBUF_C_TYPE_STRING:
        if (json_is_string(json))
            *(char **)value = scratch_copy_text(scratch, json_string_value(json));
        return json_is_string(json);
    case PROTOBUF_C_TYPE_BYTES:
        return read_bytes(json, scratch, value);
    default:
        return false;
    }
}

static bool read_value(const Field *field, const json_t *json, Scratch *scratch, void *value,
                       GError **error) {
    if (field->type == PROTOBUF_C_TYPE_MESSAGE && json_is_object(json)) {
        *(void **)value = message_json_read(field->descriptor, json, scratch, error);
        return *(void **)value;
    }
    return read_scalar(field, json, scratch, value) ||
           error_usage(error, "\"%s\" holds a value of the wrong kind.", field->name);
}

static bool read_field(ProtobufCMessage *message, const Field *field, const json_t *json,
                       Scratch *scratch, GError **error) {
    void *member = G_STRUCT_MEMBER_P(message, field->offset);
    if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
        G_STRUCT_MEMBER(uint32_t, message, field->quantifier_offset) = field->id;
    if (field->label != PROTOBUF_C_LABEL_REPEATED)
        return read_value(field, json, scratch, member, error);
    if (!json_is_array(json))
        return error_usage(error, "\"%s\" must be a list.", field->name);
    size_t count = json_array_size(json), size = element_size(field);
    char *elements = *(char **)member = scratch_take(scratch, count * size);
    G_STRUCT_MEMBER(size_t, message, field->quantifier_offset) = count;
    for (size_t i = 0; i < count; i++)
        if (!read_value(field, json_array_get(json, i), scratch, elements + i * size, error))
            return false;
    return true;
}

ProtobufCMessage *message_json_read(const ProtobufCMessageDescriptor *type, const json_t *json,
                                    Scratch *scratch, GError **error) {
    if (!json_is_object(json)) {
        error_usage(error, "A %s must be a JSON object.", type->short_name);
        return NULL;
    }
    ProtobufCMessage *message = scratch_take(scratch, type->sizeof_message);
    protobuf_c_message_init(type, message);
    for (unsigned i = 0; i < type->n_fields; i++) {
        const json_t *value = json_object_get(json, type->fields[i].name);
        if (value && !json_is_null(value) &&
            !read_field(message, &type->fields[i], value, scratch, error))
            return NULL;
    }
    return message;
}
