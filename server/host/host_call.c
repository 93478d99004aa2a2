#include "server/host/host_call.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "server/app/server.h"
#include "server/store/host_socket.h"
#include "server/store/schema.h"

static bool check_exists(const char *path, GError **error) {
    if (access(path, R_OK | W_OK) == 0)
        return true;
    return error_failure(error,
                         "Cannot open the store %s: %s. Give --store as the server has it; for "
                         "the service, use sudo and --store /var/lib/parlor/server.db.",
                         path, g_strerror(errno));
}

// NULL, with no error, if another server has the store.
static Server *serve_if_unused(const char *path, GError **error) {
    Store *store = store_open(path, &server_schema, error);
    if (!store && store_error_is_busy(*error))
        g_clear_error(error);
    ServerOptions options = {.name = "", .quiet = true, .limits = server_limits_default(false)};
    options.limits.grace_ms = G_MAXINT; // nobody can come back to this one
    return store ? server_new(&options, store, error) : NULL;
}

static bool read_answer(int socket, HostReply *reply, GError **error) {
    Parlor__HostAnswer *answer =
        host_socket_receive(socket, &parlor__host_answer__descriptor, &reply->file);
    if (!answer || answer->server_id.len != SERVER_ID_BYTES)
        error_failure(error, "The server stopped before it answered.");
    else if (*answer->error)
        error_failure(error, "%s", answer->error);
    else
        memcpy(reply->server_id, answer->server_id.data, SERVER_ID_BYTES);
    reply->room = answer && !*error ? g_steal_pointer(&answer->room) : NULL;
    parlor__host_answer__free_unpacked(answer, NULL);
    return !*error;
}

bool host_call(const char *store_path, const Parlor__HostRequest *request, HostReply *reply,
               GError **error) {
    g_autoptr(Server) own =
        check_exists(store_path, error) ? serve_if_unused(store_path, error) : NULL;
    if (own && request->kind == PARLOR__HOST_REQUEST__KIND__RUN_ROOM)
        return error_failure(error, "No server is running on the store %s.", store_path);
    int socket = *error ? -1 : host_socket_connect(store_path, error);
    if (socket < 0)
        return false;
    bool is_sent = host_socket_send(socket, &request->base, -1);
    while (own && is_sent && poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, 0) == 0)
        server_pass(own, true);
    bool is_done = read_answer(socket, reply, error);
    close(socket);
    return is_done;
}
