#include "common/brain/process.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/process/forked.h"
#include "common/process/keeper.h"
#include "common/process/machine.h"

enum {
    BUBBLEWRAP_PROCESSES = 2
};

struct BrainProcess {
    struct event_base *loop;
    GStrv arguments, environment;
    char *folder;
    const BrainGuard *guard;
    bool started;

    Child *child; // or else
    Forked *forked;
    int64_t memory_kills; // on the machine, before it started
    Pipes *pipes;
    BrainProcessState state;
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
        .pipes = pipes_new(log, options->echo_log, changed),
    };
    return process;
}

void brain_process_free(BrainProcess *process) {
    brain_process_kill(process);
    g_strfreev(process->arguments);
    g_strfreev(process->environment);
    g_free(process->folder);
    g_free(process->state.machine_failure);
    pipes_free(process->pipes);
    g_free(process);
}

Pipes *brain_process_pipes(const BrainProcess *process) {
    return process->pipes;
}

const BrainProcessState *brain_process_state(const BrainProcess *process) {
    return &process->state;
}

void brain_process_close_input(BrainProcess *process) {
    if (!pipes_close_input(process->pipes))
        return;
    if (process->forked)
        forked_close_input(process->forked);
    else
        child_close_input(process->child);
}

static void blame_machine(BrainProcess *process, const char *what, const char *cause) {
    if (!process->state.machine_failure)
        process->state.machine_failure = g_strconcat(what, cause, NULL);
}

static void take_exit(void *context, int wait_status, const char *sandbox_failure) {
    BrainProcess *process = context;
    if (sandbox_failure)
        blame_machine(process, "The sandbox failed: ", sandbox_failure);
    process->state.exited = true;
    process->state.wait_status = wait_status;
    pipes_note_exit(process->pipes);
}

static void on_exited(Child *child G_GNUC_UNUSED, int wait_status, void *context) {
    BrainProcess *process = context;
    const BrainGuard *guard = process->guard;
    g_autofree char *failure = NULL;
    if (guard && guard->has_started && WIFEXITED(wait_status) &&
        !guard->has_started(guard->context)) {
        pipes_read(process->pipes);
        failure = process->pipes->log ? brain_log_last_error(process->pipes->log) : NULL;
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
    pipes_open(process->pipes, child_input(child), child_output(child), child_errors(child));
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
    pipes_open(process->pipes, forked_stream(forked, STDIN_FILENO),
               forked_stream(forked, STDOUT_FILENO), forked_stream(forked, STDERR_FILENO));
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
    return true;
}

void brain_process_kill(BrainProcess *process) {
    pipes_close(process->pipes);
    if (process->child && !process->guard)
        keeper_stop(process->child);
    g_clear_pointer(&process->child, child_free);
    g_clear_pointer(&process->forked, forked_free);
    process->started = process->state.exited = true;
}

pid_t brain_process_root(const BrainProcess *process) {
    if (process->state.exited || (!process->child && !process->forked))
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
        if (process_tree_may_hold(g_array_index(ids, pid_t, index), process->pipes->output))
            return false;
    return ids->len > BUBBLEWRAP_PROCESSES;
}

bool brain_process_read_clock(BrainProcess *process, FairClock *clock, bool line_ends_turn) {
    pid_t root = brain_process_root(process);
    int64_t now_us = g_get_monotonic_time();
    TreeUsage usage = {0};
    g_autoptr(GError) error = NULL;
    if (root && !process_tree_measure(root, &usage, NULL, &error)) {
        blame_machine(process, "", error->message);
        return false;
    }
    // Only now: if it slept because it was waiting for us, the pipes show that.
    bool waits_for_us =
        pipes_catch_up(process->pipes) || (line_ends_turn && pipes_has_line(process->pipes));
    fair_clock_take_reading(clock, &usage, !waits_for_us, now_us);
    return true;
}

void brain_process_examine_end(BrainProcess *process, const char *last_words) {
    int status = process->state.wait_status;
    bool was_killed = (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) ||
                      status == W_EXITCODE(128 + SIGKILL, 0); // as a shell passes it on
    const char *shortage = last_words ? machine_find_shortage(last_words) : NULL;
    if (was_killed && machine_memory_kills() > process->memory_kills)
        blame_machine(process, "",
                      "The machine ran out of memory, and the kernel killed a program.");
    else if (shortage)
        blame_machine(process, "", shortage);
}
