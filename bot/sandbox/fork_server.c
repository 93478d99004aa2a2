#include "bot/sandbox/fork_server.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bot/sandbox/bubblewrap.h"
#include "bot/sandbox/limits.h"
#include "bot/sandbox/rules.h"
#include "bot/sandbox/system_files.h"
#include "bot/sandbox/workspace.h"
#include "common/base/embed.h"
#include "common/brain/course_module.h"

#define SCRIPT "fork_server.py"

EMBED(fork_server_py, "bot/sandbox/fork_server.py");

struct ForkServer {
    char *tools;
    Bubblewrap *run;
    Child *child;
    int socket;
};

static Fault watch(void *context G_GNUC_UNUSED, pid_t root, const TreeUsage *reading,
                   int64_t granted_ms, char **why) {
    return rules_check(root, reading, granted_ms, why);
}

static bool write_tool(const ForkServer *server, const char *name, const char *text) {
    return workspace_write(server->tools, name, text, strlen(text), false, NULL);
}

static bool start_python(ForkServer *server, const char *bubblewrap, bool with_numpy, int socket) {
    g_autofree char *python = system_files_find_program("python3");
    if (!python || !(server->tools = workspace_claim(NULL)) ||
        !write_tool(server, SCRIPT, fork_server_py) ||
        !write_tool(server, "course_brain.py", course_module_text()))
        return false;
    g_autofree char *numbers = g_strdup_printf("%d %d %d %d", FORK_SOCKET_INSIDE, SYS_clone,
                                               SANDBOX_SCRATCH_MIB, SANDBOX_HARD_TASKS);
    const char *command[] = {python, (SANDBOX_TOOLS "/" SCRIPT), numbers,
                             with_numpy ? "numpy.random" : NULL, NULL};
    // Its home is the whole workspace, which each fork covers with its entrant's folder.
    g_autofree char *workspace = g_path_get_dirname(server->tools);
    SandboxRequest request = {.command = command, .home = workspace, .tools = server->tools};
    BrainOptions options = {0};
    server->run = bubblewrap_new(bubblewrap, &request, socket, &options);
    server->child = bubblewrap_start(&options, NULL);
    return server->child != NULL;
}

ForkServer *fork_server_start(const char *bubblewrap, bool with_numpy) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return NULL;
    ForkServer *server = g_new(ForkServer, 1);
    *server = (ForkServer){.socket = ends[0]};
    bool has_started = start_python(server, bubblewrap, with_numpy, ends[1]);
    close(ends[1]);
    if (!has_started)
        g_clear_pointer(&server, fork_server_free);
    return server;
}

static bool has_hung_up(int descriptor, int wait_ms) {
    return TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = descriptor}, 1, wait_ms)) == 1;
}

void fork_server_free(ForkServer *server) {
    close(server->socket);
    if (server->child) // it ends once its forks have
        has_hung_up(child_output(server->child), FORK_SERVER_STOP_MS);
    child_free(server->child);
    bubblewrap_free(server->run);
    workspace_release(server->tools);
    g_free(server);
}

bool fork_server_is_alive(const ForkServer *server) {
    return !has_hung_up(server->socket, 0);
}

BrainGuard fork_server_new_guard(const ForkServer *server) {
    return (BrainGuard){.watch = watch,
                        .watch_ms = SANDBOX_WATCH_MS,
                        .explain = rules_explain,
                        .fork_server = fcntl(server->socket, F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
                        .user = geteuid() == 0 ? NOBODY : geteuid()};
}

GStrv fork_server_arguments(const SandboxRequest *request) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, strrchr(request->home, '/') + 1);
    g_strv_builder_add(words, request->tools ? strrchr(request->tools, '/') + 1 : "");
    g_strv_builder_addv(words, (const char **)request->python_arguments);
    return g_strv_builder_end(words);
}
