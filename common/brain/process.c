#include "common/brain/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/child.h"
#include "common/base/error.h"
#include "common/base/text.h"
#include "common/brain/limits.h"

enum {
    PIPE_BYTES = 64 * 1024 // one read of this size empties a pipe
};

struct BrainProcess {
    struct event_base *loop;
    GStrv arguments, environment;
    char *folder;
    const BrainGuard *guard;
    bool started;

    Child *child;
    int lifeline[2];
    struct event *can_write, *has_output, *has_errors, *changed;
    BrainPipes pipes;

    BrainLog *log;
    uint32_t turn;
    size_t echo_room;
};

GStrv brain_process_environment(const char *const *base) {
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    // With PYTHONUNBUFFERED, a missing flush would work at home and fail in a competition.
    for (const char *const *entry = base ? base : (const char *const *)environ; *entry; entry++)
        if (!g_str_has_prefix(*entry, "PARLOR_") && !g_str_has_prefix(*entry, "PYTHONUNBUFFERED="))
            g_strv_builder_add(kept, *entry);
    return g_environ_setenv(g_strv_builder_end(kept), "PYTHONHASHSEED", "0", TRUE);
}

BrainProcess *brain_process_new(struct event_base *loop, const BrainOptions *options, BrainLog *log,
                                struct event *changed) {
    BrainProcess *process = g_new(BrainProcess, 1);
    *process = (BrainProcess){
        .loop = loop,
        .arguments = g_strdupv((char **)options->arguments),
        .environment = brain_process_environment(options->environment),
        .folder = g_strdup(options->folder),
        .guard = options->guard,
        .lifeline = {-1, -1},
        .changed = changed,
        .pipes = {.unsent = g_string_new(""), .unread = g_string_new("")},
        .log = log,
        .turn = 1,
        .echo_room = options->echo_log ? MAX_BRAIN_LOG_BYTES : 0,
    };
    return process;
}

void brain_process_free(BrainProcess *process) {
    brain_process_kill(process);
    g_strfreev(process->arguments);
    g_strfreev(process->environment);
    g_free(process->folder);
    g_string_free(process->pipes.unsent, TRUE);
    g_string_free(process->pipes.unread, TRUE);
    g_free(process);
}

const BrainPipes *brain_process_pipes(const BrainProcess *process) {
    return &process->pipes;
}

void brain_process_set_turn(BrainProcess *process, uint32_t turn) {
    process->turn = turn;
}

static void echo(BrainProcess *process, const char *bytes, size_t size) {
    size = MIN(size, process->echo_room);
    if (size == 0)
        return;
    process->echo_room -= size;
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    g_autofree char *plain = text_plain_lines(valid);
    fprintf(stderr, "%s%s", plain, process->echo_room == 0 ? "\n[The log is full.]\n" : "");
}

static void read_errors(BrainProcess *process) {
    if (!process->has_errors)
        return;
    char bytes[PIPE_BYTES];
    ssize_t size = read(child_errors(process->child), bytes, sizeof bytes);
    if (size > 0 && process->log) {
        brain_log_add(process->log, process->turn, bytes, (size_t)size);
        echo(process, bytes, (size_t)size);
    } else if (size == 0 || (size < 0 && errno != EAGAIN)) {
        g_clear_pointer(&process->has_errors, event_free);
    }
}

static void read_output(BrainProcess *process) {
    BrainPipes *pipes = &process->pipes;
    char bytes[MAX_ANSWER_LINE_BYTES];
    size_t room = sizeof bytes - pipes->unread->len;
    if (!process->has_output || room == 0)
        return;
    ssize_t size = read(child_output(process->child), bytes, room);
    if (size > 0) {
        g_string_append_len(pipes->unread, bytes, size);
        if ((size_t)size == room)
            event_del(process->has_output);
    } else if (size == 0 || errno != EAGAIN || pipes->exited) {
        pipes->output_ended = true;
        g_clear_pointer(&process->has_output, event_free);
    }
}

void brain_process_read(BrainProcess *process) {
    read_output(process);
    // Second, so that whatever was printed before an answer is logged before the answer is seen.
    read_errors(process);
}

bool brain_process_take_line(BrainProcess *process, GString *line) {
    GString *unread = process->pipes.unread;
    const char *end = memchr(unread->str, '\n', unread->len);
    if (!end)
        return false;
    if (unread->len == MAX_ANSWER_LINE_BYTES && process->has_output)
        event_add(process->has_output, NULL);
    g_string_append_len(g_string_truncate(line, 0), unread->str, end - unread->str);
    g_string_erase(unread, 0, end - unread->str + 1);
    return true;
}

static void write_input(BrainProcess *process) {
    GString *unsent = process->pipes.unsent;
    ssize_t size = write(child_input(process->child), unsent->str, unsent->len);
    if (size >= 0 || errno != EAGAIN)
        g_string_erase(unsent, 0, size); // all of it, if nobody will ever read it
    if (unsent->len > 0)
        event_add(process->can_write, NULL);
}

void brain_process_send(BrainProcess *process, const char *bytes, size_t size) {
    if (!process->can_write)
        return;
    bool is_waiting = process->pipes.unsent->len > 0;
    g_string_append_len(process->pipes.unsent, bytes, (gssize)size);
    if (!is_waiting)
        write_input(process);
}

bool brain_process_has_read_all(const BrainProcess *process) {
    int in_pipe = 0;
    return process->can_write && process->pipes.unsent->len == 0 &&
           ioctl(child_input(process->child), FIONREAD, &in_pipe) == 0 && in_pipe == 0;
}

void brain_process_close_input(BrainProcess *process) {
    if (!process->can_write)
        return;
    g_clear_pointer(&process->can_write, event_free);
    child_close_input(process->child);
}

void brain_process_close_log(BrainProcess *process) {
    read_errors(process);
    process->log = NULL;
}

static void on_can_write(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *process) {
    write_input(process);
}

static void on_errors(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *process) {
    read_errors(process);
}

static void on_output(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    BrainProcess *process = context;
    brain_process_read(process);
    event_active(process->changed, 0, 0);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    BrainProcess *process = context;
    // A sandbox reports a death by signal N as the status 128 + N.
    if (process->guard && WIFEXITED(wait_status) && WEXITSTATUS(wait_status) > 128 &&
        WEXITSTATUS(wait_status) < 128 + SIGRTMIN)
        wait_status = W_EXITCODE(0, WEXITSTATUS(wait_status) - 128);
    process->pipes.exited = true;
    process->pipes.wait_status = wait_status;
    on_output(-1, 0, process);
}

// We hold both ends of a pipe, and each has the kernel kill the program's group when the other is
// closed. So even if we get SIGKILL, the program's own children do not outlive us.
static void arm_lifeline(const BrainProcess *process) {
    for (int end = 0; end < 2; end++) {
        fcntl(process->lifeline[end], F_SETOWN, -getpid());
        fcntl(process->lifeline[end], F_SETSIG, SIGKILL);
        fcntl(process->lifeline[end], F_SETFL, O_ASYNC);
    }
}

static void prepare_child(void *context) {
    const BrainProcess *process = context;
    arm_lifeline(process); // in the child, so that the program never runs without it
    if (process->guard)
        process->guard->prepare(process->guard->context);
}

bool brain_process_start(BrainProcess *process, GError **error) {
    if (process->started)
        return true;
    process->started = true;
    if (pipe2(process->lifeline, O_CLOEXEC) != 0)
        return error_failure(error, "%s", g_strerror(errno));
    const BrainGuard *guard = process->guard;
    ChildOptions options = {
        .arguments = (const char *const *)process->arguments,
        .environment = (const char *const *)process->environment,
        .folder = process->folder,
        .pipe_input = true,
        .pipe_output = true,
        .pipe_errors = true,
        .shared_descriptors = guard ? guard->shared_descriptors : NULL,
        .shared_descriptor_count = guard ? guard->shared_descriptor_count : 0,
        .prepare = prepare_child,
        .exited = on_exited,
        .context = process,
    };
    Child *child = process->child = child_start(process->loop, &options, error);
    if (!child)
        return false;

    struct event_base *loop = process->loop;
    process->can_write = event_new(loop, child_input(child), EV_WRITE, on_can_write, process);
    process->has_output =
        event_new(loop, child_output(child), EV_READ | EV_PERSIST, on_output, process);
    process->has_errors =
        event_new(loop, child_errors(child), EV_READ | EV_PERSIST, on_errors, process);
    event_add(process->has_output, NULL);
    event_add(process->has_errors, NULL);
    return true;
}

void brain_process_kill(BrainProcess *process) {
    read_errors(process);
    g_clear_pointer(&process->can_write, event_free);
    g_clear_pointer(&process->has_output, event_free);
    g_clear_pointer(&process->has_errors, event_free);
    g_clear_pointer(&process->child, child_free);
    for (int end = 0; end < 2; end++) {
        if (process->lifeline[end] >= 0)
            close(process->lifeline[end]);
        process->lifeline[end] = -1;
    }
    process->started = process->pipes.exited = process->pipes.output_ended = true;
}
