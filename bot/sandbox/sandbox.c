#include "bot/sandbox/sandbox.h"

#include <fcntl.h>
#include <grp.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bot/sandbox/filter.h"
#include "bot/sandbox/limits.h"
#include "bot/sandbox/rules.h"
#include "bot/sandbox/tool.h"
#include "bot/sandbox/workspace.h"
#include "common/base/error.h"
#include "common/base/message_json.h"

struct Sandbox {
    GStrv arguments; // those that every cell shares
};

// The descriptors that bubblewrap gets, from 3 on.
enum {
    SHARED_FILTER,
    SHARED_REPORT, // where it writes the id of the sandbox's first process
    SHARED_COUNT,
};

struct SandboxCell {
    GStrv arguments;
    BrainGuard guard;
    int shared[SHARED_COUNT];
    int first_process;
};

// Not all of /usr: entrants and results may well lie in /usr/src or /usr/local.
static const char *const system_paths[] = {
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/etc/alternatives",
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

static void add_system(GStrvBuilder *arguments) {
    for (size_t i = 0; i < G_N_ELEMENTS(system_paths); i++) {
        const char *path = system_paths[i];
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target)
            ADD(arguments, "--symlink", target, path);
        else
            ADD(arguments, "--ro-bind-try", path, path);
    }
    // Debian's Java does not start without its settings.
    g_autoptr(GDir) settings = g_dir_open("/etc", 0, NULL);
    for (const char *name; settings && (name = g_dir_read_name(settings));) {
        g_autofree char *path = g_build_filename("/etc", name, NULL);
        if (g_str_has_prefix(name, "java-"))
            ADD(arguments, "--ro-bind-try", path, path);
    }
}

static GStrv shared_arguments(const char *bubblewrap) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    ADD(arguments, bubblewrap, "--unshare-all", "--unshare-user", "--die-with-parent");
    ADD(arguments, "--hostname", "parlor", "--seccomp", "3", "--info-fd", "4");
    add_system(arguments);
    ADD(arguments, "--proc", "/proc", "--dev", "/dev");
    add_scratch(arguments, "/tmp");
    add_scratch(arguments, "/dev/shm");
    ADD(arguments, "--remount-ro", "/dev");
    return g_strv_builder_end(arguments);
}

// These are set inside, as from outside the limit on processes would count all of the user's.
static void add_kernel_limits(GStrvBuilder *arguments) {
    ADD(arguments, "prlimit", "--core=0");
    add_number(arguments, "--nproc=", SANDBOX_HARD_TASKS);
    add_number(arguments, "--data=", (int64_t)SANDBOX_HARD_MEMORY_MIB << 20);
    add_number(arguments, "--fsize=", SANDBOX_FILE_BYTES);
    add_number(arguments, "--nofile=", SANDBOX_OPEN_FILES);
    ADD(arguments, "--");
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

// 0 until bubblewrap has told it.
static int first_process(SandboxCell *cell) {
    if (!cell->first_process) {
        char report[1024];
        ssize_t size = pread(cell->shared[SHARED_REPORT], report, sizeof report, 0);
        g_autoptr(json_t) json = json_loadb(report, (size_t)MAX(size, 0), 0, NULL);
        cell->first_process = (int)json_integer_value(json_object_get(json, "child-pid"));
    }
    return cell->first_process;
}

static Fault watch(void *cell, int64_t granted_ms, char **why) {
    int process = first_process(cell);
    return process ? rules_check(process, granted_ms, why) : FAULT_NONE;
}

static GStrv cell_arguments(const Sandbox *sandbox, const SandboxRequest *request) {
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_addv(arguments, (const char **)sandbox->arguments);
    if (request->home)
        ADD(arguments, "--ro-bind", request->home, SANDBOX_HOME);
    if (request->tools)
        ADD(arguments, request->writes_tools ? "--bind" : "--ro-bind", request->tools,
            SANDBOX_TOOLS);
    ADD(arguments, "--remount-ro", "/", "--chdir", request->home ? SANDBOX_HOME : "/tmp", "--");
    add_kernel_limits(arguments);
    g_strv_builder_addv(arguments, (const char **)request->command);
    return g_strv_builder_end(arguments);
}

SandboxCell *sandbox_cell_new(const Sandbox *sandbox, const SandboxRequest *request,
                              BrainOptions *options) {
    SandboxCell *cell = g_new0(SandboxCell, 1);
    cell->arguments = cell_arguments(sandbox, request);
    // Should either fail, so does the start of the program.
    cell->shared[SHARED_FILTER] = filter_open();
    cell->shared[SHARED_REPORT] = memfd_create("report", MFD_CLOEXEC);
    cell->guard = (BrainGuard){
        .prepare = give_up_rights,
        .watch = watch,
        .watch_ms = SANDBOX_WATCH_MS,
        .explain = rules_explain,
        .shared_descriptors = cell->shared,
        .shared_descriptor_count = SHARED_COUNT,
        .context = cell,
    };
    options->arguments = (const char *const *)cell->arguments;
    options->environment = environment;
    options->folder = "/";
    options->guard = &cell->guard;
    return cell;
}

void sandbox_cell_free(SandboxCell *cell) {
    if (!cell)
        return;
    if (first_process(cell) > 0)
        waitpid(cell->first_process, NULL, 0);
    for (int i = 0; i < SHARED_COUNT; i++)
        if (cell->shared[i] >= 0)
            close(cell->shared[i]);
    g_strfreev(cell->arguments);
    g_free(cell);
}

char *sandbox_find_program(const char *name) {
    g_auto(GStrv) folders = g_strsplit(SANDBOX_PATH, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        // A link to a version manager's copy would lead nowhere inside.
        g_autofree char *real = realpath(path, NULL);
        for (size_t i = 0; real && i < G_N_ELEMENTS(system_paths); i++)
            if (g_str_has_prefix(real, system_paths[i]))
                return g_steal_pointer(&path);
    }
    return NULL;
}

static bool refuse(GError **error, const char *cause) {
    g_autofree char *restricted = NULL;
    g_file_get_contents("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", &restricted, NULL,
                        NULL);
    const char *fix =
        !restricted || *restricted != '1'
            ? ""
            : "AppArmor keeps bubblewrap from making namespaces here. To allow it:\n"
              "  echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) "
              "{ userns, }' | sudo tee /etc/apparmor.d/bwrap\n"
              "  sudo apparmor_parser -r /etc/apparmor.d/bwrap\n";
    return error_failure(error,
                         "The sandbox cannot start: %s\n%s--no-sandbox runs the entrants without "
                         "it, with all of your rights; use it only if you trust them.",
                         cause, fix);
}

Sandbox *sandbox_open(GError **error) {
    g_autofree char *bubblewrap = g_find_program_in_path("bwrap");
    if (!bubblewrap) {
        refuse(error, "bwrap is not installed (the package is called bubblewrap).");
        return NULL;
    }
    // Bubblewrap ends before each sandbox's first process does. We adopt and reap that, as a
    // container may have no init to do so, and would fill with a zombie for every game.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    sandbox->arguments = shared_arguments(bubblewrap);

    SandboxRequest trial = {.command = (const char *[]){"true", NULL}};
    BrainOptions options = {0};
    g_autoptr(SandboxCell) cell = sandbox_cell_new(sandbox, &trial, &options);
    g_autofree char *problem = tool_run(&options, SANDBOX_TRIAL_MS);
    if (problem) {
        refuse(error, problem);
        return NULL;
    }
    return g_steal_pointer(&sandbox);
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox)
        return;
    g_strfreev(sandbox->arguments);
    g_free(sandbox);
}
