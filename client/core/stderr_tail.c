#include "client/core/stderr_tail.h"

#include <errno.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "common/base/limits.h"
#include "common/base/text.h"

struct StderrTail {
    struct event *readable;
    GString *tail;
};

static void drain(StderrTail *words) {
    char bytes[64 * 1024]; // all that a pipe holds
    ssize_t size = read(event_get_fd(words->readable), bytes, sizeof bytes);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR))
        event_del(words->readable);
    if (size > 0)
        g_string_append_len(words->tail, bytes, size);
    if (words->tail->len > MAX_LAST_WORDS_BYTES)
        g_string_erase(words->tail, 0, (gssize)(words->tail->len - MAX_LAST_WORDS_BYTES));
}

static void on_readable(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *words) {
    drain(words);
}

StderrTail *stderr_tail_new(struct event_base *loop, const Child *child) {
    StderrTail *words = g_new0(StderrTail, 1);
    words->tail = g_string_new("");
    words->readable =
        event_new(loop, child_errors(child), EV_READ | EV_PERSIST, on_readable, words);
    event_add(words->readable, NULL);
    return words;
}

void stderr_tail_free(StderrTail *words) {
    if (!words)
        return;
    event_free(words->readable);
    g_string_free(words->tail, true);
    g_free(words);
}

char *stderr_tail_line(StderrTail *words) {
    drain(words);
    g_autofree char *tail = g_strchomp(g_strdup(words->tail->str));
    // A usage error ends in advice about --help, after the cause.
    char *own_error = g_strrstr(tail, "\nparlor");
    if (own_error || g_str_has_prefix(tail, "parlor")) {
        char *line = g_strdelimit(own_error ? own_error + 1 : tail, "\n", '\0');
        char *cause = strstr(line, ": ");
        return text_plain(cause ? cause + 2 : line, MAX_DETAIL_CHARACTERS);
    }
    char *line = strrchr(tail, '\n');
    return *tail ? text_plain(line ? line + 1 : tail, MAX_DETAIL_CHARACTERS) : NULL;
}
