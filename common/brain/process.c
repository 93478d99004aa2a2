#include "common/brain/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/brain/limits.h"
#include "common/process/forked.h"
#include "common/process/keeper.h"
#include "common/process/machine.h"

enum {
    PIPE_BYTES = 64 * 1024, // one read of this size empties a pipe
    BUBBLEWRAP_PROCESSES = 2,
};

struct BrainProcess {
    struct event_base *loop;
    GStrv arguments, environment;
    char *folder;
    const BrainGuard *guard;
    bool started;

    Child *child; // or else
    Forked *forked;
    int input, output, errors;
    int64_t memory_kills; // on the machine, before it started
    struct event *can_write, *has_output, *has_errors, *changed;
    BrainPipes pipes;
    size_t written; // to its input, in all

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
    g_free(process->pipes.machine_failure);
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
    ssize_t size = read(process->errors, bytes, sizeof bytes);
    process->pipes.was_held_up |= size >= PIPE_BYTES / 2;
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
    ssize_t size = read(process->output, bytes, room);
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

bool brain_process_has_line(const BrainProcess *process) {
    return memchr(process->pipes.unread->str, '\n', process->pipes.unread->len) != NULL;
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
    ssize_t size = write(process->input, unsent->str, unsent->len);
    process->written += (size_t)MAX(size, 0);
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
           ioctl(process->input, FIONREAD, &in_pipe) == 0 && in_pipe == 0;
}

bool brain_process_has_read_any(const BrainProcess *process) {
    int in_pipe = 0;
    return process->can_write && ioctl(process->input, FIONREAD, &in_pipe) == 0 &&
           (size_t)in_pipe < process->written;
}

void brain_process_close_input(BrainProcess *process) {
    if (!process->can_write)
        return;
    g_clear_pointer(&process->can_write, event_free);
    if (process->forked)
        forked_close_input(process->forked);
    else
        child_close_input(process->child);
}

void brain_process_close_log(BrainProcess *process) {
    read_errors(process);
    process->log = NULL;
}

static void on_can_write(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    BrainProcess *process = context;
    process->pipes.was_held_up = true;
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

static void blame_machine(BrainProcess *process, const char *what, const char *cause) {
    if (!process->pipes.machine_failure)
        process->pipes.machine_failure = g_strconcat(what, cause, NULL);
}

static void take_exit(void *context, int wait_status, const char *sandbox_failure) {
    BrainProcess *process = context;
    if (sandbox_failure)
        blame_machine(process, "The sandbox failed: ", sandbox_failure);
    process->pipes.exited = true;
    process->pipes.wait_status = wait_status;
    on_output(-1, 0, process);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    BrainProcess *process = context;
    const BrainGuard *guard = process->guard;
    g_autofree char *failure = NULL;
    if (guard && guard->has_started && WIFEXITED(wait_status) &&
        !guard->has_started(guard->context)) {
        read_errors(process);
        failure = process->log ? brain_log_last_error(process->log) : NULL;
        failure = failure ? failure : child_describe_status(wait_status);
    }
    // A sandbox reports a death by signal N as the status 128 + N.
    if (guard && WIFEXITED(wait_status) && WEXITSTATUS(wait_status) > 128 &&
        WEXITSTATUS(wait_status) < 128 + SIGRTMIN)
        wait_status = W_EXITCODE(0, WEXITSTATUS(wait_status) - 128);
    take_exit(process, wait_status, failure);
}

static void prepare_child(void *context) {
    const BrainGuard *guard = ((const BrainProcess *)context)->guard;
    if (guard)
        guard->prepare(guard->context);
}

static bool start_child(BrainProcess *process, GError **error) {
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
    if (guard && guard->failure)
        return error_failure(error, "%s", g_strerror(guard->failure));
    Child *child = (guard ? child_start : keeper_start)(process->loop, &options, error);
    if (!child)
        return false;
    process->child = child;
    process->input = child_input(child);
    process->output = child_output(child);
    process->errors = child_errors(child);
    return true;
}

static bool start_forked(BrainProcess *process, GError **error) {
    ForkedOptions options = {.server = process->guard->fork_server,
                             .request = (const char *const *)process->arguments,
                             .user = process->guard->user,
                             .exited = take_exit,
                             .context = process};
    Forked *forked = process->forked = forked_start(process->loop, &options, error);
    if (!forked)
        return false;
    process->input = forked_stream(forked, STDIN_FILENO);
    process->output = forked_stream(forked, STDOUT_FILENO);
    process->errors = forked_stream(forked, STDERR_FILENO);
    return true;
}

// Such as a script whose first line names no program.
static bool is_fault_of_file(const GError *error) {
    static const int codes[] = {G_SPAWN_ERROR_NOENT,  G_SPAWN_ERROR_ACCES,  G_SPAWN_ERROR_NOEXEC,
                                G_SPAWN_ERROR_NOTDIR, G_SPAWN_ERROR_LIBBAD, G_SPAWN_ERROR_LOOP};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        if (g_error_matches(error, G_SPAWN_ERROR, codes[i]))
            return true;
    return false;
}

bool brain_process_start(BrainProcess *process, GError **error) {
    if (process->started)
        return true;
    process->started = true;
    process->memory_kills = machine_memory_kills();
    const BrainGuard *guard = process->guard;
    GError *cause = NULL;
    if (!(guard && guard->fork_server ? start_forked : start_child)(process, &cause)) {
        if (guard || !is_fault_of_file(cause))
            blame_machine(process, "A program could not be started: ", cause->message);
        g_propagate_error(error, cause);
        return false;
    }
    struct event_base *loop = process->loop;
    process->can_write = event_new(loop, process->input, EV_WRITE, on_can_write, process);
    process->has_output =
        event_new(loop, process->output, EV_READ | EV_PERSIST, on_output, process);
    process->has_errors =
        event_new(loop, process->errors, EV_READ | EV_PERSIST, on_errors, process);
    event_add(process->has_output, NULL);
    event_add(process->has_errors, NULL);
    return true;
}

void brain_process_kill(BrainProcess *process) {
    read_errors(process);
    g_clear_pointer(&process->can_write, event_free);
    g_clear_pointer(&process->has_output, event_free);
    g_clear_pointer(&process->has_errors, event_free);
    if (process->child && !process->guard)
        keeper_stop(process->child);
    g_clear_pointer(&process->child, child_free);
    g_clear_pointer(&process->forked, forked_free);
    process->started = process->pipes.exited = process->pipes.output_ended = true;
}

pid_t brain_process_root(const BrainProcess *process) {
    if (process->pipes.exited || (!process->child && !process->forked))
        return 0;
    return process->forked ? forked_root(process->forked) : child_id(process->child);
}

bool brain_process_has_hidden_output_end(const BrainProcess *process) {
    pid_t root = process->guard && process->child ? brain_process_root(process) : 0;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(pid_t));
    TreeUsage usage;
    if (!root || !process_tree_measure(root, &usage, ids, NULL))
        return false;
    for (guint index = BUBBLEWRAP_PROCESSES; index < ids->len; index++)
        if (process_tree_may_hold(g_array_index(ids, pid_t, index), process->output))
            return false;
    return ids->len > BUBBLEWRAP_PROCESSES;
}

bool brain_process_read_clock(BrainProcess *process, FairClock *clock, bool line_ends_turn) {
    BrainPipes *pipes = &process->pipes;
    pid_t root = brain_process_root(process);
    int64_t now_us = g_get_monotonic_time();
    TreeUsage usage = {0};
    g_autoptr(GError) error = NULL;
    if (root && !process_tree_measure(root, &usage, NULL, &error)) {
        blame_machine(process, "", error->message);
        return false;
    }
    // Only now: if it slept because it was waiting for us, the pipes show that.
    brain_process_read(process);
    size_t unsent = pipes->unsent->len;
    if (unsent > 0 && process->can_write)
        write_input(process);
    bool waits_for_us = (line_ends_turn && brain_process_has_line(process)) || pipes->was_held_up ||
                        pipes->unsent->len < unsent;
    pipes->was_held_up = false;
    fair_clock_take_reading(clock, &usage, !waits_for_us, now_us);
    return true;
}

void brain_process_examine_end(BrainProcess *process, const char *last_words) {
    int status = process->pipes.wait_status;
    bool was_killed = (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) ||
                      status == W_EXITCODE(128 + SIGKILL, 0); // as a shell passes it on
    const char *shortage = last_words ? machine_find_shortage(last_words) : NULL;
    if (was_killed && machine_memory_kills() > process->memory_kills)
        blame_machine(process, "",
                      "The machine ran out of memory, and the kernel killed a program.");
    else if (shortage)
        blame_machine(process, "", shortage);
}
