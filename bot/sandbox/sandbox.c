#include "bot/sandbox/sandbox.h"

#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bot/sandbox/bubblewrap.h"
#include "bot/sandbox/fork_server.h"
#include "bot/sandbox/limits.h"
#include "bot/sandbox/usage.h"
#include "common/base/clock.h"
#include "common/base/error.h"

enum {
    TRIAL_TASKS = 3 // the sandbox's first process, a shell and its child
};

typedef struct {
    ForkServer *server; // started for the first program that can use it
    int64_t retry_at_ms;
} WarmPython;

struct Sandbox {
    char *bubblewrap;
    WarmPython plain, with_numpy; // whose many pages make every fork dearer
    int cell_count;
};

struct SandboxCell {
    Sandbox *sandbox;
    Bubblewrap *run; // or, for a fork server:
    GStrv fork_request;
    BrainGuard fork_guard;
};

static ForkServer *find_fork_server(Sandbox *sandbox, bool wants_numpy) {
    WarmPython *warm = wants_numpy ? &sandbox->with_numpy : &sandbox->plain;
    if (warm->server && !fork_server_is_alive(warm->server))
        g_clear_pointer(&warm->server, fork_server_free);
    if (!warm->server && clock_now_ms() >= warm->retry_at_ms &&
        !(warm->server = fork_server_start(sandbox->bubblewrap, wants_numpy)))
        warm->retry_at_ms = clock_now_ms() + FORK_SERVER_RETRY_MS;
    return warm->server;
}

SandboxCell *sandbox_cell_new(Sandbox *sandbox, const SandboxRequest *request,
                              BrainOptions *options) {
    SandboxCell *cell = g_new0(SandboxCell, 1);
    cell->sandbox = sandbox;
    sandbox->cell_count++;
    ForkServer *server =
        request->python_arguments ? find_fork_server(sandbox, request->wants_numpy) : NULL;
    if (server)
        cell->fork_guard = fork_server_new_guard(server);
    if (cell->fork_guard.fork_server > 0) {
        cell->fork_request = fork_server_arguments(request);
        options->arguments = (const char *const *)cell->fork_request;
        options->guard = &cell->fork_guard;
    } else {
        cell->run = bubblewrap_new(sandbox->bubblewrap, request, 0, options);
    }
    return cell;
}

void sandbox_cell_free(SandboxCell *cell) {
    if (!cell)
        return;
    cell->sandbox->cell_count--;
    bubblewrap_free(cell->run);
    if (cell->fork_request)
        close(cell->fork_guard.fork_server);
    g_strfreev(cell->fork_request);
    g_free(cell);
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
    return error_failure(error, "The sandbox cannot start: %s\n%s" SANDBOX_WAY_OUT, cause, fix);
}

// NULL unless it tells a version that is too old. The caller frees the sentence.
static char *describe_old_bubblewrap(const char *program) {
    g_autofree char *said = NULL;
    g_spawn_sync(NULL, (char *[]){(char *)program, "--version", NULL}, NULL,
                 G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &said, NULL, NULL, NULL);
    const char *version = said ? strpbrk(g_strstrip(said), "0123456789") : NULL;
    if (!version || strverscmp(version, OLDEST_BUBBLEWRAP) >= 0)
        return NULL;
    return g_strdup_printf("bubblewrap %s is too old. Parlor needs " OLDEST_BUBBLEWRAP
                           " or later, as in Debian 12 and Ubuntu 24.04.",
                           version);
}

static const char *find_blind_spot(pid_t first_process) {
    Usage usage = usage_measure(first_process, false);
    g_autofree char *waits = g_strdup_printf("/proc/%d/schedstat", first_process);
    if (!usage.sees_inside && geteuid() == 0)
        return "it cannot measure its programs, as root lacks CAP_SYS_PTRACE here. Run Parlor as "
               "an "
               "ordinary user, or add the capability (in Docker, --cap-add SYS_PTRACE).";
    if (!usage.sees_inside || usage.tasks < TRIAL_TASKS || usage.memory_bytes == 0 ||
        !g_file_test(waits, G_FILE_TEST_EXISTS))
        return "it cannot measure its programs, as /proc does not show them. It needs a Linux "
               "kernel "
               "with CONFIG_PROC_CHILDREN and CONFIG_SCHED_INFO.";
    return NULL;
}

// A sandbox that we cannot measure would seem to work, and hold nobody to its limits.
static bool try_once(const Sandbox *sandbox, GError **error) {
    const char *command[] = {"sh", "-c", "(echo; read line); :", NULL};
    BrainOptions options = {0};
    g_autoptr(Bubblewrap) run =
        bubblewrap_new(sandbox->bubblewrap, &(SandboxRequest){.command = command}, 0, &options);
    g_autoptr(GError) problem = NULL;
    g_autoptr(Child) child = bubblewrap_start(&options, &problem);
    if (!child) {
        g_autofree char *too_old = describe_old_bubblewrap(sandbox->bubblewrap);
        return refuse(error, too_old ? too_old : problem->message);
    }
    const char *blind_spot = find_blind_spot(bubblewrap_first_process(run));
    return !blind_spot || refuse(error, blind_spot);
}

// A process cannot give its children more than its own hard limits.
static bool check_inherited_limits(GError **error) {
    static const struct {
        int resource;
        rlim_t needed, unit; // in the unit of bash's ulimit
        const char *name, *flag, *setting;
    } limits[] = {
        {RLIMIT_NOFILE, SANDBOX_OPEN_FILES, 1, "open files", "-n", "LimitNOFILE"},
        {RLIMIT_NPROC, SANDBOX_HARD_TASKS, 1, "processes", "-u", "LimitNPROC"},
        {RLIMIT_DATA, (rlim_t)SANDBOX_HARD_MEMORY_MIB << 10, 1024, "KiB of data", "-d",
         "LimitDATA"},
        {RLIMIT_FSIZE, SANDBOX_FILE_BYTES >> 10, 1024, "KiB in a file", "-f", "LimitFSIZE"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(limits); index++) {
        struct rlimit limit;
        if (getrlimit(limits[index].resource, &limit) == 0 &&
            limit.rlim_max / limits[index].unit < limits[index].needed)
            return error_failure(
                error,
                "The sandbox cannot start: the limit here is %ju %s (ulimit %s), and it needs %ju. "
                "Start from a shell with a higher limit, or raise %s for a service.",
                (uintmax_t)(limit.rlim_max / limits[index].unit), limits[index].name,
                limits[index].flag, (uintmax_t)limits[index].needed, limits[index].setting);
    }
    return true;
}

Sandbox *sandbox_open(GError **error) {
    if (!check_inherited_limits(error))
        return NULL;
    g_autoptr(Sandbox) sandbox = g_new0(Sandbox, 1);
    sandbox->bubblewrap = g_find_program_in_path("bwrap");
    if (!sandbox->bubblewrap) {
        refuse(error, "bwrap is not installed (the package is called bubblewrap).");
        return NULL;
    }
    // Bubblewrap ends before each sandbox's first process does. We adopt and reap that, as a
    // container may have no init to do so, and would fill with a zombie for every game.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    return try_once(sandbox, error) ? g_steal_pointer(&sandbox) : NULL;
}

void sandbox_rest(Sandbox *sandbox) {
    if (sandbox->cell_count > 0)
        return;
    g_clear_pointer(&sandbox->plain.server, fork_server_free);
    g_clear_pointer(&sandbox->with_numpy.server, fork_server_free);
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox)
        return;
    sandbox_rest(sandbox);
    g_free(sandbox->bubblewrap);
    g_free(sandbox);
}
