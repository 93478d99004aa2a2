#include "bot/sandbox/bubblewrap.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/sandbox/filter.h"
#include "bot/sandbox/limits.h"
#include "bot/sandbox/rules.h"
#include "bot/sandbox/system_files.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/base/message_json.h"
#include "common/brain/process.h"

// The descriptors that bubblewrap gets, from 3 on.
enum {
    SHARED_FILTER,
    SHARED_STATUS, // where it writes the id of its first process, and later the program's status
    SHARED_FORK_SOCKET,
    SHARED_COUNT,
};

enum {
    MAX_STATUS_BYTES = 1024,
    MAX_CAUSE_BYTES = 1024
};

struct Bubblewrap {
    GStrv arguments;
    BrainGuard guard;
    int shared[SHARED_COUNT];
    pid_t first_process;
};

static const char *const environment[] = {
    ("PATH=" SANDBOX_PATH),
    "HOME=/tmp",
    ("JAVA_TOOL_OPTIONS=" SANDBOX_JAVA_OPTIONS),
    "LANG=C.UTF-8",
    "OPENBLAS_NUM_THREADS=1", // or numpy starts a thread for every core
    NULL,
};

#define ADD(builder, ...) g_strv_builder_add_many(builder, __VA_ARGS__, NULL)

static void add_number(GStrvBuilder *arguments, const char *prefix, int64_t number) {
    g_autofree char *text = g_strdup_printf("%s%" G_GINT64_FORMAT, prefix, number);
    g_strv_builder_add(arguments, text);
}

static void add_scratch(GStrvBuilder *arguments, const char *path) {
    ADD(arguments, "--size");
    add_number(arguments, "", SANDBOX_SCRATCH_MIB << 20);
    ADD(arguments, "--tmpfs", path);
}

// These are set inside, as from outside the limit on processes would count all of the user's. For
// the same reason a fork server sets that one in each game.
static void add_kernel_limits(GStrvBuilder *arguments, bool forks) {
    ADD(arguments, "prlimit", "--core=0");
    if (!forks)
        add_number(arguments, "--nproc=", SANDBOX_HARD_TASKS);
    add_number(arguments, "--data=", (int64_t)SANDBOX_HARD_MEMORY_MIB << 20);
    add_number(arguments, "--fsize=", SANDBOX_FILE_BYTES);
    add_number(arguments, "--nofile=", SANDBOX_OPEN_FILES);
    ADD(arguments, "--");
}

static GStrv make_arguments(const char *program, const SandboxRequest *request, bool forks) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    ADD(arguments, program, "--unshare-all", "--unshare-user", "--die-with-parent");
    ADD(arguments, "--hostname", "parlor", "--seccomp", "3", "--json-status-fd", "4");
    system_files_add_arguments(arguments);
    ADD(arguments, "--proc", "/proc", "--dev", "/dev");
    add_scratch(arguments, "/tmp");
    add_scratch(arguments, "/dev/shm");
    if (forks) // or games could meet at a terminal
        ADD(arguments, "--tmpfs", "/dev/pts", "--remount-ro", "/dev/pts");
    ADD(arguments, "--remount-ro", "/dev");
    if (request->home)
        ADD(arguments, "--ro-bind", request->home, SANDBOX_HOME);
    if (request->tools)
        ADD(arguments, request->writes_tools ? "--bind" : "--ro-bind", request->tools,
            SANDBOX_TOOLS);
    ADD(arguments, "--remount-ro", "/", "--chdir", request->home ? SANDBOX_HOME : "/tmp", "--");
    add_kernel_limits(arguments, forks);
    g_strv_builder_addv(arguments, (const char **)request->command);
    return g_strv_builder_end(arguments);
}

// In the child, before it becomes bubblewrap.
static void give_up_rights(void *context G_GNUC_UNUSED) {
    int terminal = open("/dev/tty", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    if (terminal >= 0 && ioctl(terminal, TIOCNOTTY) != 0)
        _exit(EXIT_FAILURE);
    if (geteuid() != 0)
        return;
    // The kernel puts no limit on root's processes. The pipes go along, or /dev/stdin would fail.
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fchown(descriptor, NOBODY, NOBODY) != 0)
            break;
    if (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0) {
        perror("cannot change from root to the user nobody");
        _exit(EXIT_FAILURE);
    }
}

static void read_status(const Bubblewrap *run, char status[MAX_STATUS_BYTES]) {
    ssize_t size = pread(run->shared[SHARED_STATUS], status, MAX_STATUS_BYTES - 1, 0);
    status[MAX(size, 0)] = '\0';
}

pid_t bubblewrap_first_process(Bubblewrap *run) {
    if (!run->first_process) {
        char status[MAX_STATUS_BYTES];
        read_status(run, status);
        g_autoptr(json_t) json = json_loads(status, JSON_DISABLE_EOF_CHECK, NULL);
        run->first_process = (pid_t)json_integer_value(json_object_get(json, "child-pid"));
    }
    return run->first_process;
}

// Bubblewrap gives an exit code only for a program that it has started, which cannot write there.
static bool has_started(void *run) {
    char status[MAX_STATUS_BYTES];
    read_status(run, status);
    return strstr(status, "\"exit-code\"") != NULL;
}

// The root is bubblewrap itself, which is no part of the program.
static Fault watch(void *run, pid_t root G_GNUC_UNUSED, const TreeUsage *reading G_GNUC_UNUSED,
                   int64_t granted_ms, char **why) {
    pid_t process = bubblewrap_first_process(run);
    return process ? rules_check(process, NULL, granted_ms, why) : FAULT_NONE;
}

Bubblewrap *bubblewrap_new(const char *program, const SandboxRequest *request, int fork_socket,
                           BrainOptions *options) {
    Bubblewrap *run = g_new0(Bubblewrap, 1);
    run->arguments = make_arguments(program, request, fork_socket != 0);
    run->shared[SHARED_FILTER] = filter_open(fork_socket != 0);
    run->shared[SHARED_STATUS] =
        run->shared[SHARED_FILTER] < 0 ? -1 : memfd_create("status", MFD_CLOEXEC);
    run->shared[SHARED_FORK_SOCKET] = fork_socket;
    run->guard = (BrainGuard){
        .failure = run->shared[SHARED_STATUS] < 0 ? errno : 0,
        .prepare = give_up_rights,
        .watch = watch,
        .watch_ms = SANDBOX_WATCH_MS,
        .explain = rules_explain,
        .has_started = has_started,
        .shared_descriptors = run->shared,
        .shared_descriptor_count = fork_socket ? SHARED_COUNT : SHARED_FORK_SOCKET,
        .context = run,
    };
    options->arguments = (const char *const *)run->arguments;
    options->environment = environment;
    options->folder = "/";
    options->guard = &run->guard;
    return run;
}

void bubblewrap_free(Bubblewrap *run) {
    if (!run)
        return;
    if (bubblewrap_first_process(run) > 0)
        TEMP_FAILURE_RETRY(waitpid(run->first_process, NULL, 0));
    for (int i = 0; i < SHARED_FORK_SOCKET; i++)
        if (run->shared[i] >= 0)
            close(run->shared[i]);
    g_strfreev(run->arguments);
    g_free(run);
}

static ssize_t read_when_ready(int pipe, char *bytes, size_t size) {
    struct pollfd wanted = {.fd = pipe, .events = POLLIN};
    return TEMP_FAILURE_RETRY(poll(&wanted, 1, SANDBOX_START_MS)) == 1 ? read(pipe, bytes, size)
                                                                       : -1;
}

Child *bubblewrap_start(const BrainOptions *options, GError **error) {
    const BrainGuard *guard = options->guard;
    if (guard->failure) {
        error_failure(error, "cannot make its filter of system calls: %s",
                      g_strerror(guard->failure));
        return NULL;
    }
    g_auto(GStrv) variables = brain_process_environment(options->environment);
    ChildOptions start = {.arguments = options->arguments,
                          .environment = (const char *const *)variables,
                          .folder = options->folder,
                          .pipe_input = true,
                          .pipe_output = true,
                          .pipe_errors = true,
                          .shared_descriptors = guard->shared_descriptors,
                          .shared_descriptor_count = guard->shared_descriptor_count,
                          .prepare = guard->prepare};
    g_autoptr(Child) child = child_start(NULL, &start, error);
    char said[MAX_CAUSE_BYTES] = {0};
    if (!child || read_when_ready(child_output(child), said, 1) == 1)
        return g_steal_pointer(&child);
    bool has_cause = read(child_errors(child), said, sizeof said - 1) > 0;
    error_failure(error, "%s", has_cause ? g_strstrip(said) : "it gave no sign of life.");
    return NULL;
}
