#include "bot/arena/report/view_changes.h"

#include "common/base/message_json.h"
#include "common/net/view_memory.h"

// A text is empty for a field that the view does not have.
typedef struct {
    GString *before, *after;
    bool has_changed; // or else `before` is stale
} FieldTexts;

struct ViewChanges {
    ViewMemory *lists;
    size_t count;
    FieldTexts fields[];
};

ViewChanges *view_changes_new(const ProtobufCMessageDescriptor *view_type) {
    ViewChanges *changes = g_malloc(sizeof *changes + view_type->n_fields * sizeof(FieldTexts));
    changes->lists = view_memory_new(view_type);
    changes->count = view_type->n_fields;
    for (size_t i = 0; i < changes->count; i++)
        changes->fields[i] = (FieldTexts){g_string_new(""), g_string_new(""), false};
    return changes;
}

void view_changes_free(ViewChanges *changes) {
    for (size_t i = 0; i < changes->count; i++) {
        g_string_free(changes->fields[i].before, true);
        g_string_free(changes->fields[i].after, true);
    }
    view_memory_free(changes->lists);
    g_free(changes);
}

static void take_field(FieldTexts *texts, const ProtobufCMessage *view,
                       const ProtobufCFieldDescriptor *field) {
    GString *reused = g_string_truncate(texts->before, 0);
    texts->before = texts->after;
    texts->after = reused;
    message_json_append_field(view, field, texts->after);
    texts->has_changed = !g_string_equal(texts->before, texts->after);
}

static void append_member(const char *key, const GString *value, GString *out) {
    if (value->len > 0)
        g_string_append_len(message_json_append_key(key, out), value->str, (gssize)value->len);
}

void view_changes_append(ViewChanges *changes, const ProtobufCMessage *view, GString *before,
                         GString *after) {
    const ProtobufCFieldDescriptor *fields = view->descriptor->fields;
    view_memory_shorten(changes->lists, view);
    bool has_other_keys = false;
    for (size_t i = 0; i < changes->count; i++) {
        FieldTexts *texts = &changes->fields[i];
        texts->has_changed = false;
        if (!view_memory_is_unchanged(changes->lists, &fields[i]))
            take_field(texts, view, &fields[i]);
        has_other_keys |= texts->has_changed && (!texts->before->len || !texts->after->len);
    }
    g_string_append_c(before, '{');
    g_string_append_c(after, '{');
    for (size_t i = 0; i < changes->count; i++) {
        const FieldTexts *texts = &changes->fields[i];
        if (texts->has_changed || has_other_keys) {
            append_member(fields[i].name, texts->has_changed ? texts->before : texts->after,
                          before);
            append_member(fields[i].name, texts->after, after);
        }
    }
    g_string_append_c(before, '}');
    g_string_append_c(after, '}');
}
