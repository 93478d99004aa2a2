#include "common/brain/short_lines.h"

#include "common/base/message_json.h"
#include "common/net/view_memory.h"

struct ShortLines {
    ViewMemory *lists; // NULL before the first line
    GString *text, *kept;
    size_t field_count;
    GString **sent; // the text of each field, where that is known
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
        g_string_free(lines->sent[i], TRUE);
    g_free(lines->sent);
    g_string_free(lines->text, TRUE);
    g_string_free(lines->kept, TRUE);
    view_memory_free(lines->lists);
    g_free(lines);
}

static void start(ShortLines *lines, const ProtobufCMessageDescriptor *view_type) {
    lines->lists = view_memory_new(view_type);
    lines->field_count = view_type->n_fields;
    lines->sent = g_new(GString *, lines->field_count);
    for (size_t i = 0; i < lines->field_count; i++)
        lines->sent[i] = g_string_new("");
}

static const Parlor__KeptItems *find_kept(ShortView sent, const ProtobufCFieldDescriptor *field) {
    for (size_t i = 0; i < sent.kept_count; i++)
        if (sent.kept[i]->field == field->id)
            return sent.kept[i];
    return NULL;
}

static void append_if_changed(ShortLines *lines, ShortView sent, size_t index, GString *out) {
    const ProtobufCFieldDescriptor *field = &sent.view->descriptor->fields[index];
    if (view_memory_is_unchanged(lines->lists, field))
        return;
    const Parlor__KeptItems *kept = find_kept(sent, field);
    GString *text = g_string_truncate(lines->text, 0);
    message_json_append_field(sent.view, field, text);
    if (text->len == 0)
        g_string_append(text, "null");
    if (!kept && g_string_equal(text, lines->sent[index]))
        return;
    g_string_append_len(message_json_append_key(field->name, out), text->str, (gssize)text->len);
    lines->text = lines->sent[index];
    lines->sent[index] = text;
    if (kept) {
        g_string_truncate(text, 0); // it was only a part
        g_string_append_printf(message_json_append_key(field->name, lines->kept), "[%u,%u]",
                               kept->head, kept->tail);
    }
}

void short_lines_append(ShortLines *lines, const Question *question, GString *out) {
    bool is_first = !lines->lists;
    if (is_first)
        start(lines, question->view->descriptor);
    ShortView sent = view_memory_shorten(lines->lists, question->view);
    if (is_first) {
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
