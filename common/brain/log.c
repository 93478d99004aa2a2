#include "common/brain/log.h"

#include <string.h>

#include "common/base/text.h"
#include "common/brain/limits.h"

typedef struct {
    uint32_t turn;
    size_t start;
} Mark;

struct BrainLog {
    GString *head;
    GArray *marks; // where each turn's bytes begin in the head
    GString *tail;
    uint32_t tail_turn;
    uint64_t left_out;
};

BrainLog *brain_log_new(void) {
    BrainLog *log = g_new0(BrainLog, 1);
    log->head = g_string_new("");
    log->marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    log->tail = g_string_new("");
    return log;
}

void brain_log_free(BrainLog *log) {
    if (!log)
        return;
    g_string_free(log->head, TRUE);
    g_array_unref(log->marks);
    g_string_free(log->tail, TRUE);
    g_free(log);
}

void brain_log_add(BrainLog *log, uint32_t turn, const char *bytes, size_t size) {
    size_t kept = MIN(size, MAX_BRAIN_LOG_BYTES - log->head->len);
    if (kept > 0) {
        GArray *marks = log->marks;
        if (marks->len == 0 || g_array_index(marks, Mark, marks->len - 1).turn != turn)
            g_array_append_vals(marks, &(Mark){turn, log->head->len}, 1);
        g_string_append_len(log->head, bytes, (gssize)kept);
    }
    if (kept == size)
        return;
    g_string_append_len(log->tail, bytes + kept, (gssize)(size - kept));
    log->tail_turn = turn;
    if (log->tail->len > BRAIN_LOG_TAIL_BYTES) {
        size_t extra = log->tail->len - BRAIN_LOG_TAIL_BYTES;
        g_string_erase(log->tail, 0, (gssize)extra);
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

static void clear_print(void *print) {
    g_free(((BrainPrint *)print)->text);
}

GArray *brain_log_prints(const BrainLog *log) {
    GArray *prints = g_array_new(FALSE, FALSE, sizeof(BrainPrint));
    g_array_set_clear_func(prints, clear_print);
    for (guint i = 0; i < log->marks->len; i++) {
        const Mark *mark = &g_array_index(log->marks, Mark, i);
        size_t end = i + 1 < log->marks->len ? mark[1].start : log->head->len;
        add_print(prints, mark->turn, log->head->str + mark->start, end - mark->start);
    }
    if (log->left_out > 0) {
        g_autofree char *note = g_strdup_printf(
            "\n[The log is full: %" G_GUINT64_FORMAT " bytes are left out here.]\n", log->left_out);
        add_print(prints, log->tail_turn, note, strlen(note));
    }
    if (log->tail->len > 0)
        add_print(prints, log->tail_turn, log->tail->str, log->tail->len);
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
