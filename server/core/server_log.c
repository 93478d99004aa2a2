#include "server/core/server_log.h"

#include <limits.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_UNWRITTEN_BYTES = 256 * 1024
};

struct ServerLog {
    bool quiet;
    GString *unwritten;
    unsigned dropped;
};

ServerLog *server_log_new(bool quiet) {
    ServerLog *log = g_new(ServerLog, 1);
    *log = (ServerLog){.quiet = quiet, .unwritten = g_string_new("")};
    return log;
}

void server_log_free(ServerLog *log) {
    server_log_flush(log);
    g_string_free(log->unwritten, true);
    g_free(log);
}

void server_log_line(ServerLog *log, const char *format, ...) {
    if (log->quiet)
        return;
    if (log->unwritten->len > MAX_UNWRITTEN_BYTES) {
        log->dropped++;
        return;
    }
    time_t now = time(NULL);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ ", gmtime_r(&now, &(struct tm){0}));
    g_string_append(log->unwritten, stamp);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(log->unwritten, format, arguments);
    va_end(arguments);
    g_string_append_c(log->unwritten, '\n');
}

void server_log_flush(ServerLog *log) {
    GString *text = log->unwritten;
    // A pipe that is writable at all takes PIPE_BUF bytes without blocking.
    while (text->len > 0 && poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 1)
        g_string_erase(text, 0, write(STDERR_FILENO, text->str, MIN(text->len, PIPE_BUF)));
    if (text->len == 0 && log->dropped > 0) {
        server_log_line(log, "%u lines of this log were dropped, as it was not being read",
                        log->dropped);
        log->dropped = 0;
    }
}
