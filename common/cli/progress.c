#include "common/cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"

enum {
    BAR_COLUMNS = 24,
    FIRST_BAR_MS = 500,
    BAR_EVERY_MS = 200,
    // In a file or a pipe, lines stay. They come at doubling intervals, up to the longest.
    FIRST_LINE_MS = 15000,
    LONGEST_BETWEEN_LINES_MS = 300000,
};

Progress progress_start(const char *unit, double done_before) {
    bool on_terminal = isatty(STDERR_FILENO);
    int64_t now = clock_now_ms();
    return (Progress){.unit = unit,
                      .done_before = done_before,
                      .started_ms = now,
                      .next_ms = now + (on_terminal ? FIRST_BAR_MS : FIRST_LINE_MS),
                      .on_terminal = on_terminal};
}

static void append_time_left(GString *line, double milliseconds) {
    long seconds = lround(ceil(milliseconds / 1000));
    if (seconds >= 3600)
        g_string_append_printf(line, ", %ld h %02ld min left", seconds / 3600, seconds / 60 % 60);
    else
        g_string_append_printf(line, ", %ld:%02ld left", seconds / 60, seconds % 60);
}

void progress_update(Progress *progress, double done, double total) {
    int64_t now = clock_now_ms();
    if (now < progress->next_ms || total <= 0)
        return;
    int64_t spent_ms = now - progress->started_ms;
    progress->next_ms =
        now + (progress->on_terminal ? BAR_EVERY_MS : MIN(spent_ms, LONGEST_BETWEEN_LINES_MS));
    g_autoptr(GString) line = g_string_new("[");
    for (int column = 0; column < BAR_COLUMNS; column++)
        g_string_append_c(line, column + 1 <= done / total * BAR_COLUMNS ? '#' : '-');
    g_string_append_printf(line, "] %3.0f%% %.0f/%.0f %s", floor(100 * done / total), floor(done),
                           total, progress->unit);
    if (done > progress->done_before)
        append_time_left(line, (double)spent_ms * (total - done) / (done - progress->done_before));
    fprintf(stderr, progress->on_terminal ? "\r%s\033[K" : "%s\n", line->str);
    progress->drawn = progress->on_terminal;
}

void progress_clear(Progress *progress) {
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    progress->drawn = false;
}
