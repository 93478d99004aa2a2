#include "common/base/child.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/error.h"

enum {
    INPUT,
    OUTPUT,
    ERRORS,
    PIPE_COUNT,
    FIRST_SHARED_DESCRIPTOR = 3
};

struct Child {
    GPid id;
    pid_t parent;
    bool reaped;
    int handle; // readable once the process has ended
    int pipes[PIPE_COUNT];
    struct event *ended;
    void (*prepare)(void *context);
    void (*before_exec)(void);
    void (*exited)(Child *child, int wait_status, void *context);
    void *context;
};

void child_restore_signals(void) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

static void prepare_child(void *data) {
    const Child *child = data;
    setpgid(0, 0);
    child_restore_signals();
    if (child->prepare)
        child->prepare(child->context);
    // Last, because a change of user clears it.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != child->parent)
        _exit(1);
    if (child->before_exec)
        child->before_exec();
}

static int kill_and_reap(Child *child) {
    // Until it is reaped, the id cannot pass to another process.
    kill(-child->id, SIGKILL);
    kill(child->id, SIGKILL);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(child->id, &status, 0));
    child->reaped = true;
    return status;
}

static void on_ended(evutil_socket_t handle G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Child *child = data;
    child->exited(child, kill_and_reap(child), child->context);
}

static bool spawn(Child *child, const ChildOptions *options, GError **error) {
    g_autofree int *targets = g_new(int, options->shared_descriptor_count);
    for (size_t i = 0; i < options->shared_descriptor_count; i++)
        targets[i] = FIRST_SHARED_DESCRIPTOR + (int)i;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                        (options->pipe_output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL);
    return g_spawn_async_with_pipes_and_fds(
        options->folder, options->arguments, options->environment, flags, prepare_child, child, -1,
        -1, -1, options->shared_descriptors, targets, options->shared_descriptor_count, &child->id,
        options->pipe_input ? &child->pipes[INPUT] : NULL,
        options->pipe_output ? &child->pipes[OUTPUT] : NULL,
        options->pipe_errors ? &child->pipes[ERRORS] : NULL, error);
}

Child *child_start(struct event_base *loop, const ChildOptions *options, GError **error) {
    Child *child = g_new(Child, 1);
    *child = (Child){.parent = getpid(),
                     .pipes = {-1, -1, -1},
                     .prepare = options->prepare,
                     .before_exec = options->before_exec,
                     .exited = options->exited,
                     .context = options->context};
    if (!spawn(child, options, error)) {
        g_free(child);
        return NULL;
    }
    child->handle = (int)syscall(SYS_pidfd_open, child->id, 0);
    if (child->handle < 0) {
        error_failure(error, "Cannot follow %s: %s.", options->arguments[0], g_strerror(errno));
        child_free(child);
        return NULL;
    }
    for (int i = 0; i < PIPE_COUNT; i++)
        if (child->pipes[i] >= 0)
            g_unix_set_fd_nonblocking(child->pipes[i], true, NULL);
    if (options->exited) {
        child->ended = event_new(loop, child->handle, EV_READ, on_ended, child);
        event_add(child->ended, NULL);
    }
    return child;
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

void child_free(Child *child) {
    if (!child)
        return;
    if (child->ended)
        event_free(child->ended);
    if (!child->reaped)
        kill_and_reap(child);
    close_once(&child->handle);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_once(&child->pipes[i]);
    g_free(child);
}

void child_ask_to_stop(Child *child, int wait_ms) {
    if (child->reaped)
        return;
    kill(child->id, SIGTERM);
    TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = child->handle, .events = POLLIN}, 1, wait_ms));
}

GPid child_id(const Child *child) {
    return child->id;
}

int child_input(const Child *child) {
    return child->pipes[INPUT];
}

int child_output(const Child *child) {
    return child->pipes[OUTPUT];
}

int child_errors(const Child *child) {
    return child->pipes[ERRORS];
}

void child_close_input(Child *child) {
    close_once(&child->pipes[INPUT]);
}

char *child_describe_status(int wait_status) {
    if (WIFSIGNALED(wait_status))
        return g_strdup_printf("was killed by signal %d (%s)", WTERMSIG(wait_status),
                               g_strsignal(WTERMSIG(wait_status)));
    return g_strdup_printf("exited with status %d", WEXITSTATUS(wait_status));
}

char *child_find_program(const char *name, GError **error) {
    g_autofree char *running = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = running ? g_path_get_dirname(running) : NULL;
    g_autofree char *beside = folder ? g_build_filename(folder, name, NULL) : NULL;
    if (beside && g_file_test(beside, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&beside);
    char *found = g_find_program_in_path(name);
    if (!found)
        error_failure(error, "Cannot find %s, neither beside this program nor on PATH.", name);
    return found;
}
