#include "bot/arena/runner/seat_log.h"

#include <string.h>

static void append_lines(GString *log, const char *prefix, const char *text) {
    while (text && *text) {
        const char *end = strchrnul(text, '\n');
        g_string_append(log, prefix);
        g_string_append_len(log, text, end - text);
        g_string_append_c(log, '\n');
        text = *end ? end + 1 : end;
    }
}

char *seat_log_text(const SeatReport *report) {
    GString *log = g_string_new("");
    g_autoptr(GArray) prints = report->log ? brain_log_prints(report->log) : NULL;
    for (guint index = 0; prints && index < prints->len; index++) {
        const BrainPrint *print = &g_array_index(prints, BrainPrint, index);
        g_autofree char *prefix = g_strdup_printf("[turn %u] ", print->turn);
        append_lines(log, prefix, print->text);
    }
    const char *problem = report->bot ? bot_problem(report->bot) : NULL;
    append_lines(log, "[out] ", problem ? problem : report->why);
    return g_string_free(log, log->len == 0);
}
