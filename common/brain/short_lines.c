#include "common/brain/short_lines.h"

#include "common/base/message_json.h"
#include "common/net/view_memory.h"

typedef struct {
    GString *text; // as last written
    size_t count;  // of a list
} SentField;

struct ShortLines {
    ViewMemory *lists; // NULL before the first line
    GString *text, *kept;
    size_t field_count;
    SentField *fields;
};

ShortLines *short_lines_new(void) {
    ShortLines *lines = g_new(ShortLines, 1);
    *lines = (ShortLines){.text = g_string_new(""), .kept = g_string_new("")};
    return lines;
}

void short_lines_free(ShortLines *lines) {
    if (!lines)
        return;
    for (size_t i = 0; i < lines->field_count; i++)
        g_string_free(lines->fields[i].text, TRUE);
    g_free(lines->fields);
    g_string_free(lines->text, TRUE);
    g_string_free(lines->kept, TRUE);
    view_memory_free(lines->lists);
    g_free(lines);
}

static void start(ShortLines *lines, const ProtobufCMessageDescriptor *view_type) {
    lines->lists = view_memory_new(view_type);
    lines->field_count = view_type->n_fields;
    lines->fields = g_new(SentField, lines->field_count);
    for (size_t i = 0; i < lines->field_count; i++)
        lines->fields[i] = (SentField){.text = g_string_new("")};
}

static const Parlor__KeptItems *find_kept(ShortView sent, const ProtobufCFieldDescriptor *field) {
    for (size_t i = 0; i < sent.kept_count; i++)
        if (sent.kept[i]->field == field->id)
            return sent.kept[i];
    return NULL;
}

static size_t count_items(const ProtobufCMessage *view, const ProtobufCFieldDescriptor *field) {
    return field->label == PROTOBUF_C_LABEL_REPEATED
               ? G_STRUCT_MEMBER(size_t, view, field->quantifier_offset)
               : 0;
}

static GString *append_key(const char *key, GString *out) {
    if (out->len > 0 && out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    return g_string_append(g_string_append(g_string_append_c(out, '"'), key), "\":");
}

static void append_if_changed(ShortLines *lines, ShortView sent, size_t index, GString *out) {
    const ProtobufCFieldDescriptor *field = &sent.view->descriptor->fields[index];
    const Parlor__KeptItems *kept = find_kept(sent, field);
    SentField *last = &lines->fields[index];
    size_t kept_count = kept ? kept->head + kept->tail : 0, last_count = last->count;
    last->count = kept_count + count_items(sent.view, field);
    if (kept && kept_count == last_count && kept_count == last->count)
        return;
    GString *text = g_string_truncate(lines->text, 0);
    message_json_append_field(sent.view, field, text);
    if (!kept && g_string_equal(text, last->text))
        return;
    g_string_append_len(append_key(field->name, out), text->str, (gssize)text->len);
    lines->text = last->text;
    last->text = text;
    if (kept) {
        g_string_truncate(text, 0); // it is only a part
        g_string_append_printf(append_key(field->name, lines->kept), "[%u,%u]", kept->head,
                               kept->tail);
    }
}

void short_lines_append(ShortLines *lines, const Question *question, GString *out) {
    bool is_first = !lines->lists;
    if (is_first)
        start(lines, question->view->descriptor);
    ShortView sent = view_memory_shorten(lines->lists, question->view);
    if (is_first) {
        for (size_t i = 0; i < lines->field_count; i++)
            lines->fields[i].count = count_items(sent.view, &sent.view->descriptor->fields[i]);
        question_append_line(question, out);
        return;
    }
    message_json_append_number(question->turn, g_string_append(out, "{\"turn\":"));
    g_string_append(out, ",\"view\":{");
    g_string_truncate(lines->kept, 0);
    for (size_t i = 0; i < lines->field_count; i++)
        append_if_changed(lines, sent, i, out);
    if (lines->kept->len > 0)
        g_string_append(g_string_append(out, "},\"kept\":{"), lines->kept->str);
    g_string_append(out, "}}\n");
}
