#include "common/brain/pipes.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/brain/limits.h"

enum {
    PIPE_BYTES = 64 * 1024 // one read of this size empties a pipe
};

Pipes *pipes_new(BrainLog *log, bool echo_log, struct event *changed) {
    Pipes *pipes = g_new(Pipes, 1);
    *pipes = (Pipes){.unsent = g_string_new(""),
                     .unread = g_string_new(""),
                     .changed = changed,
                     .log = log,
                     .turn = 1,
                     .echo_room = echo_log ? MAX_BRAIN_LOG_BYTES : 0};
    return pipes;
}

void pipes_free(Pipes *pipes) {
    pipes_close(pipes);
    g_string_free(pipes->unsent, TRUE);
    g_string_free(pipes->unread, TRUE);
    g_free(pipes);
}

void pipes_set_turn(Pipes *pipes, uint32_t turn) {
    pipes->turn = turn;
}

static void echo(Pipes *pipes, const char *bytes, size_t size) {
    size = MIN(size, pipes->echo_room);
    if (size == 0)
        return;
    pipes->echo_room -= size;
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    g_autofree char *plain = text_plain_lines(valid);
    fprintf(stderr, "%s%s", plain, pipes->echo_room == 0 ? "\n[The log is full.]\n" : "");
}

static void read_errors(Pipes *pipes) {
    if (!pipes->has_errors)
        return;
    char bytes[PIPE_BYTES];
    ssize_t size = read(pipes->errors, bytes, sizeof bytes);
    pipes->was_held_up |= size >= PIPE_BYTES / 2;
    if (size > 0 && pipes->log) {
        brain_log_add(pipes->log, pipes->turn, bytes, (size_t)size);
        echo(pipes, bytes, (size_t)size);
    } else if (size == 0 || (size < 0 && errno != EAGAIN)) {
        g_clear_pointer(&pipes->has_errors, event_free);
    }
}

static void read_output(Pipes *pipes) {
    char bytes[MAX_ANSWER_LINE_BYTES];
    size_t room = sizeof bytes - pipes->unread->len;
    if (!pipes->has_output || room == 0)
        return;
    ssize_t size = read(pipes->output, bytes, room);
    if (size > 0) {
        g_string_append_len(pipes->unread, bytes, size);
        if ((size_t)size == room)
            event_del(pipes->has_output);
    } else if (size == 0 || errno != EAGAIN || pipes->has_exited) {
        pipes->output_ended = true;
        g_clear_pointer(&pipes->has_output, event_free);
    }
}

void pipes_read(Pipes *pipes) {
    read_output(pipes);
    // Second, so that whatever was printed before an answer is logged before the answer is seen.
    read_errors(pipes);
}

bool pipes_has_line(const Pipes *pipes) {
    return memchr(pipes->unread->str, '\n', pipes->unread->len) != NULL;
}

bool pipes_take_line(Pipes *pipes, GString *line) {
    GString *unread = pipes->unread;
    const char *end = memchr(unread->str, '\n', unread->len);
    if (!end)
        return false;
    if (unread->len == MAX_ANSWER_LINE_BYTES && pipes->has_output)
        event_add(pipes->has_output, NULL);
    g_string_append_len(g_string_truncate(line, 0), unread->str, end - unread->str);
    g_string_erase(unread, 0, end - unread->str + 1);
    return true;
}

static void write_input(Pipes *pipes) {
    GString *unsent = pipes->unsent;
    ssize_t size = write(pipes->input, unsent->str, unsent->len);
    pipes->written += (size_t)MAX(size, 0);
    if (size >= 0 || errno != EAGAIN)
        g_string_erase(unsent, 0, size); // all of it, if nobody will ever read it
    if (unsent->len > 0)
        event_add(pipes->can_write, NULL);
}

void pipes_send(Pipes *pipes, const char *bytes, size_t size) {
    if (!pipes->can_write)
        return;
    bool is_waiting = pipes->unsent->len > 0;
    g_string_append_len(pipes->unsent, bytes, (gssize)size);
    if (!is_waiting)
        write_input(pipes);
}

bool pipes_catch_up(Pipes *pipes) {
    pipes_read(pipes);
    size_t unsent = pipes->unsent->len;
    if (unsent > 0 && pipes->can_write)
        write_input(pipes);
    bool was_held_up = pipes->was_held_up || pipes->unsent->len < unsent;
    pipes->was_held_up = false;
    return was_held_up;
}

bool pipes_has_read_all(const Pipes *pipes) {
    int in_pipe = 0;
    return pipes->can_write && pipes->unsent->len == 0 &&
           ioctl(pipes->input, FIONREAD, &in_pipe) == 0 && in_pipe == 0;
}

bool pipes_has_read_any(const Pipes *pipes) {
    int in_pipe = 0;
    return pipes->can_write && ioctl(pipes->input, FIONREAD, &in_pipe) == 0 &&
           (size_t)in_pipe < pipes->written;
}

static void on_can_write(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Pipes *pipes = context;
    pipes->was_held_up = true;
    write_input(pipes);
}

static void on_errors(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *pipes) {
    read_errors(pipes);
}

// What was printed before an answer reaches on_errors by the loop's next pass, and so before the
// server can reply. Looking for it here would cost a system call on every turn.
static void on_output(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    Pipes *pipes = context;
    read_output(pipes);
    event_active(pipes->changed, 0, 0);
}

void pipes_open(Pipes *pipes, int input, int output, int errors) {
    struct event_base *loop = event_get_base(pipes->changed);
    pipes->input = input;
    pipes->output = output;
    pipes->errors = errors;
    pipes->can_write = event_new(loop, input, EV_WRITE, on_can_write, pipes);
    pipes->has_output = event_new(loop, output, EV_READ | EV_PERSIST, on_output, pipes);
    pipes->has_errors = event_new(loop, errors, EV_READ | EV_PERSIST, on_errors, pipes);
    event_add(pipes->has_output, NULL);
    event_add(pipes->has_errors, NULL);
}

void pipes_note_exit(Pipes *pipes) {
    pipes->has_exited = true;
    pipes_read(pipes);
    event_active(pipes->changed, 0, 0);
}

bool pipes_close_input(Pipes *pipes) {
    bool was_open = pipes->can_write != NULL;
    g_clear_pointer(&pipes->can_write, event_free);
    return was_open;
}

void pipes_close_log(Pipes *pipes) {
    read_errors(pipes);
    pipes->log = NULL;
}

void pipes_close(Pipes *pipes) {
    read_errors(pipes);
    pipes_close_input(pipes);
    g_clear_pointer(&pipes->has_output, event_free);
    g_clear_pointer(&pipes->has_errors, event_free);
    pipes->has_exited = pipes->output_ended = true;
}
