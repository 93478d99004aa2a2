#include "common/brain/log.h"

#include <string.h>

#include "common/base/text.h"
#include "common/brain/limits.h"

typedef struct {
    uint32_t turn;
    size_t start;
} Mark;

// Bytes, and where each turn's begin among them.
typedef struct {
    GString *bytes;
    GArray *marks;
} Stretch;

struct BrainLog {
    Stretch head, tail;
    uint64_t left_out;
};

static Stretch stretch_new(void) {
    return (Stretch){g_string_new(""), g_array_new(FALSE, FALSE, sizeof(Mark))};
}

static void stretch_clear(Stretch *stretch) {
    g_string_free(stretch->bytes, TRUE);
    g_array_unref(stretch->marks);
}

static Mark *mark_at(const Stretch *stretch, guint index) {
    return &g_array_index(stretch->marks, Mark, index);
}

static void stretch_add(Stretch *stretch, uint32_t turn, const char *bytes, size_t size) {
    if (size == 0)
        return;
    if (stretch->marks->len == 0 || mark_at(stretch, stretch->marks->len - 1)->turn != turn)
        g_array_append_vals(stretch->marks, &(Mark){turn, stretch->bytes->len}, 1);
    g_string_append_len(stretch->bytes, bytes, (gssize)size);
}

static void stretch_drop_start(Stretch *stretch, size_t size) {
    guint gone = 0;
    while (gone + 1 < stretch->marks->len && mark_at(stretch, gone + 1)->start <= size)
        gone++;
    g_array_remove_range(stretch->marks, 0, gone);
    for (guint i = 0; i < stretch->marks->len; i++)
        mark_at(stretch, i)->start -= MIN(size, mark_at(stretch, i)->start);
    g_string_erase(stretch->bytes, 0, (gssize)size);
}

BrainLog *brain_log_new(void) {
    BrainLog *log = g_new0(BrainLog, 1);
    log->head = stretch_new();
    log->tail = stretch_new();
    return log;
}

void brain_log_free(BrainLog *log) {
    if (!log)
        return;
    stretch_clear(&log->head);
    stretch_clear(&log->tail);
    g_free(log);
}

void brain_log_add(BrainLog *log, uint32_t turn, const char *bytes, size_t size) {
    size_t kept = MIN(size, MAX_BRAIN_LOG_BYTES - log->head.bytes->len);
    stretch_add(&log->head, turn, bytes, kept);
    stretch_add(&log->tail, turn, bytes + kept, size - kept);
    if (log->tail.bytes->len > BRAIN_LOG_TAIL_BYTES) {
        size_t extra = log->tail.bytes->len - BRAIN_LOG_TAIL_BYTES;
        stretch_drop_start(&log->tail, extra);
        log->left_out += extra;
    }
}

static void add_print(GArray *prints, uint32_t turn, const char *bytes, size_t size) {
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    BrainPrint print = {turn, text_plain_lines(valid)};
    BrainPrint *last = prints->len ? &g_array_index(prints, BrainPrint, prints->len - 1) : NULL;
    if (last && last->turn == turn) {
        g_autofree char *before = last->text, *after = print.text;
        last->text = g_strconcat(before, after, NULL);
    } else {
        g_array_append_val(prints, print);
    }
}

static void add_prints(GArray *prints, const Stretch *stretch) {
    for (guint i = 0; i < stretch->marks->len; i++) {
        const Mark *mark = mark_at(stretch, i);
        size_t end = i + 1 < stretch->marks->len ? mark[1].start : stretch->bytes->len;
        add_print(prints, mark->turn, stretch->bytes->str + mark->start, end - mark->start);
    }
}

static void clear_print(void *print) {
    g_free(((BrainPrint *)print)->text);
}

GArray *brain_log_prints(const BrainLog *log) {
    GArray *prints = g_array_new(FALSE, FALSE, sizeof(BrainPrint));
    g_array_set_clear_func(prints, clear_print);
    add_prints(prints, &log->head);
    if (log->left_out > 0) {
        g_autofree char *note = g_strdup_printf(
            "\n[The log is full: %" G_GUINT64_FORMAT " bytes are left out here.]\n", log->left_out);
        add_print(prints, mark_at(&log->tail, 0)->turn, note, strlen(note));
    }
    add_prints(prints, &log->tail);
    return prints;
}

char *brain_log_text(const BrainLog *log) {
    g_autoptr(GArray) prints = brain_log_prints(log);
    GString *text = g_string_new("");
    for (guint i = 0; i < prints->len; i++)
        g_string_append(text, g_array_index(prints, BrainPrint, i).text);
    return g_string_free(text, FALSE);
}

char *brain_log_last_error(const BrainLog *log) {
    g_autofree char *text = brain_log_text(log);
    size_t size = strlen(text);
    const char *end = size > BRAIN_LOG_TAIL_BYTES
                          ? g_utf8_find_next_char(text + size - BRAIN_LOG_TAIL_BYTES, NULL)
                          : text;
    g_auto(GStrv) lines = g_strsplit(end, "\n", -1);
    // Node and Java print the error first and the stack after it.
    g_autoptr(GRegex) names_error = g_regex_new("^[\\w.]*(Error|Exception)\\b", 0, 0, NULL);
    const char *last = NULL, *last_error = NULL;
    for (char **line = lines; *line; line++) {
        if (g_regex_match(names_error, *line, 0, NULL))
            last_error = *line;
        if (*g_strstrip(*line))
            last = *line;
    }
    return g_strdup(last_error ? last_error : last);
}
