#include "common/session/local_server.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/base/child.h"
#include "common/base/error.h"
#include "common/base/random.h"

#define READY_PREFIX "listening on "
enum {
    START_TIMEOUT_MS = 60000,
    STOP_TIMEOUT_MS = 3000,
    MAX_LINE_BYTES = 1024
};

struct LocalServer {
    Child *child;
    char *address;
    char *invite, *host_key;
};

// Empty if the pipe ends, or stays silent, first.
static char *read_line(int pipe, int timeout_ms) {
    GString *line = g_string_new("");
    char byte = 0;
    while (line->len < MAX_LINE_BYTES &&
           TEMP_FAILURE_RETRY(poll(&(struct pollfd){pipe, POLLIN, 0}, 1, timeout_ms)) == 1 &&
           read(pipe, &byte, 1) == 1 && byte != '\n')
        g_string_append_c(line, byte);
    return g_string_free(line, false);
}

static Child *spawn(const LocalServer *server, LocalServerKind kind, GError **error) {
    g_autofree char *program = child_find_program("parlor-server", error);
    if (!program)
        return NULL;
    const char *arguments[][7] = {
        [LOCAL_SERVER_THROWAWAY] = {program, "--private", "--trusting", "--store", "none"},
        [LOCAL_SERVER_GUESTS] = {program, "--private", "--store", "none"},
        [LOCAL_SERVER_PERSONAL] = {program, "--private", "--trusting"},
        [LOCAL_SERVER_ROOM] = {program, "--lan", "--quiet"},
    };
    g_auto(GStrv) environment = g_get_environ();
    if (server->invite)
        environment = g_environ_setenv(environment, "PARLOR_INVITE", server->invite, true);
    if (server->host_key)
        environment = g_environ_setenv(environment, "PARLOR_HOST_KEY", server->host_key, true);
    ChildOptions options = {.arguments = arguments[kind],
                            .environment = (const char *const *)environment,
                            .pipe_output = true,
                            .pipe_errors = true};
    return child_start(NULL, &options, error);
}

LocalServer *local_server_start(LocalServerKind kind, GError **error) {
    g_autoptr(LocalServer) server = g_new0(LocalServer, 1);
    Seed invite = seed_draw();
    server->invite = kind == LOCAL_SERVER_ROOM ? NULL : seed_to_hex(&invite);
    server->host_key = kind == LOCAL_SERVER_ROOM ? seed_to_hex(&invite) : NULL;
    server->child = spawn(server, kind, error);
    if (!server->child)
        return NULL;
    g_autofree char *line = read_line(child_output(server->child), START_TIMEOUT_MS);
    if (!g_str_has_prefix(line, READY_PREFIX) || !strchr(line, ':')) {
        g_autofree char *cause = read_line(child_errors(server->child), STOP_TIMEOUT_MS);
        error_failure(error, "%s", *cause ? cause : "parlor-server did not start.");
        return NULL;
    }
    server->address = g_strconcat("127.0.0.1", strrchr(line, ':'), NULL);
    return g_steal_pointer(&server);
}

void local_server_free(LocalServer *server) {
    if (!server)
        return;
    if (server->child)
        child_ask_to_stop(server->child, STOP_TIMEOUT_MS);
    child_free(server->child);
    g_free(server->address);
    g_free(server->invite);
    g_free(server->host_key);
    g_free(server);
}

const char *local_server_address(const LocalServer *server) {
    return server->address;
}

const char *local_server_invite(const LocalServer *server) {
    return server->invite;
}

const char *local_server_host_key(const LocalServer *server) {
    return server->host_key;
}
