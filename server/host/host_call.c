#include "server/host/host_call.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/store/backup.h"
#include "server/app/server.h"
#include "server/store/boot_mark.h"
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

// NULL, with no error, if a server has the store.
static Store *open_if_unused(const char *path, GError **error) {
    Store *store = store_open(path, &server_schema, error);
    if (!store && store_error_is_busy(*error))
        g_clear_error(error);
    return store;
}

static Server *serve(Store *taken, GError **error) {
    ServerOptions options = {.name = "", .quiet = true, .limits = server_limits_default(false)};
    options.limits.grace_ms = G_MAXINT; // nobody can come back to this one
    return server_new(&options, taken, error);
}

// Neither file is upgraded, so the release that wrote the store can still open both.
static bool copy_as_found(Store *store, HostReply *reply, GError **error) {
    store_end(store, false, NULL);
    Backup *backup = backup_new(store, boot_mark_copy, error);
    if (!backup)
        return false;
    while (backup_step(backup, error))
        continue;
    if (!*error)
        reply->file = dup(backup_file(backup));
    backup_free(backup);
    return !*error;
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
    g_autoptr(Store) unused =
        check_exists(store_path, error) ? open_if_unused(store_path, error) : NULL;
    if (unused && request->kind == PARLOR__HOST_REQUEST__KIND__RUN_ROOM)
        return error_failure(error, "No server is running on the store %s.", store_path);
    if (unused && request->kind == PARLOR__HOST_REQUEST__KIND__BACK_UP)
        return copy_as_found(unused, reply, error);
    g_autoptr(Server) own = unused ? serve(g_steal_pointer(&unused), error) : NULL;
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
