#include "common/brain/backlog.h"

#include "common/brain/short_lines.h"

struct Backlog {
    GQueue waiting; // of Asked
    size_t bytes;
    Asked *current;
    Asked *spare;            // the one before, whose buffers the next question takes over
    ShortLines *short_lines; // NULL for whole lines
};

static Asked *asked_new(void) {
    Asked *asked = g_new(Asked, 1);
    *asked = (Asked){.line = g_string_new(""), .legal = g_string_new("")};
    return asked;
}

static void asked_free(void *pointer) {
    Asked *asked = pointer;
    g_string_free(asked->line, TRUE);
    g_string_free(asked->legal, TRUE);
    g_free(asked);
}

Backlog *backlog_new(bool has_short_lines) {
    Backlog *backlog = g_new0(Backlog, 1);
    backlog->short_lines = has_short_lines ? short_lines_new() : NULL;
    return backlog;
}

void backlog_free(Backlog *backlog) {
    g_queue_clear_full(&backlog->waiting, asked_free);
    g_clear_pointer(&backlog->current, asked_free);
    g_clear_pointer(&backlog->spare, asked_free);
    short_lines_free(backlog->short_lines);
    g_free(backlog);
}

void backlog_add(Backlog *backlog, const Question *question) {
    Asked *asked = backlog->spare ? g_steal_pointer(&backlog->spare) : asked_new();
    *asked = (Asked){question->turn, question->time_ms, question->asks_for_errors,
                     g_string_truncate(asked->line, 0), g_string_truncate(asked->legal, 0)};
    if (backlog->short_lines)
        short_lines_append(backlog->short_lines, question, asked->line);
    else
        question_append_line(question, asked->line);
    for (size_t i = 0; i < question->legal_count; i++)
        g_string_append(g_string_append(asked->legal, i > 0 ? ", " : ""), question->legal[i]);
    g_queue_push_tail(&backlog->waiting, asked);
    backlog->bytes += asked->line->len;
}

bool backlog_is_empty(const Backlog *backlog) {
    return backlog->waiting.length == 0;
}

size_t backlog_bytes(const Backlog *backlog) {
    return backlog->bytes;
}

const Asked *backlog_take(Backlog *backlog) {
    g_clear_pointer(&backlog->spare, asked_free);
    backlog->spare = backlog->current;
    backlog->current = g_queue_pop_head(&backlog->waiting);
    backlog->bytes -= backlog->current->line->len;
    return backlog->current;
}

int backlog_count_legal_lines(const Asked *asked, const char *text) {
    g_auto(GStrv) legal = g_strsplit(asked->legal->str, ", ", -1);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int moves = 0;
    for (char **line = lines; *line; line++)
        moves += g_strv_contains((const char *const *)legal, g_strstrip(*line));
    return moves;
}
