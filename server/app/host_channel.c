#include "server/app/host_channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/store/backup.h"
#include "host.pb-c.h"
#include "server/room/host_actions.h"
#include "server/store/boot_mark.h"
#include "server/store/host_socket.h"

struct HostChannel {
    HostTargets targets;
    ServerContext *context;
    Store *store;
    int listener, peer;
    struct event *next; // the one thing that it waits for
    Backup *backup;
    bool tells_room;
};

static void await(HostChannel *channel, int socket, event_callback_fn handler, int limit_ms) {
    event_assign(channel->next, channel->context->loop, socket, socket >= 0 ? EV_READ : 0, handler,
                 channel);
    if (limit_ms >= 0)
        clock_arm(channel->next, limit_ms);
    else
        event_add(channel->next, NULL);
}

static void hang_up(HostChannel *channel) {
    g_clear_pointer(&channel->backup, backup_free);
    if (channel->peer >= 0)
        close(channel->peer);
    channel->peer = -1;
}

static void on_caller(evutil_socket_t socket, short what, void *data);

static void answer(HostChannel *channel, const GError *error) {
    Parlor__HostAnswer answer = PARLOR__HOST_ANSWER__INIT;
    answer.error = error ? error->message : NULL;
    answer.server_id =
        (ProtobufCBinaryData){SERVER_ID_BYTES, (uint8_t *)store_server_id(channel->store)};
    answer.room = channel->tells_room ? room_describe(channel->targets.room, NULL) : NULL;
    channel->tells_room = false;
    host_socket_send(channel->peer, &answer.base,
                     channel->backup && !error ? backup_file(channel->backup) : -1);
    hang_up(channel);
    await(channel, channel->listener, on_caller, -1);
}

// The loop has a pass between steps, so play goes on.
static void on_backup_step(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                           void *data) {
    HostChannel *channel = data;
    g_autoptr(GError) error = NULL;
    if (backup_step(channel->backup, &error))
        await(channel, -1, on_backup_step, 1);
    else
        answer(channel, error);
}

static void run_room(HostChannel *channel, const Parlor__HostAction *action, GError **error) {
    channel->tells_room = !action;
    if (action && host_actions_carry_out(channel->targets.room, action, error))
        committer_flush(channel->targets.committer);
}

static void carry_out(HostChannel *channel, const Parlor__HostRequest *request, GError **error) {
    Parlor__HostRequest__Kind kind = request->kind;
    if (kind == PARLOR__HOST_REQUEST__KIND__RESET_PASSWORD &&
        request->public_key.len == PUBLIC_KEY_BYTES)
        account_admin_reset(&channel->targets, request->name, request->public_key.data, error);
    else if (kind == PARLOR__HOST_REQUEST__KIND__REMOVE_ACCOUNT)
        account_admin_remove(&channel->targets, request->name, error);
    else if (kind == PARLOR__HOST_REQUEST__KIND__BACK_UP)
        channel->backup = backup_new(channel->store, boot_mark_copy, error);
    else if (kind == PARLOR__HOST_REQUEST__KIND__RUN_ROOM)
        run_room(channel, request->action, error);
    else if (kind != PARLOR__HOST_REQUEST__KIND__IDENTIFY)
        error_failure(error, "The running server does not know that command.");
}

static void on_request(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    HostChannel *channel = data;
    server_context_refresh(channel->context);
    g_autoptr(GError) error = NULL;
    Parlor__HostRequest *request =
        host_socket_receive(socket, &parlor__host_request__descriptor, NULL);
    if (request)
        carry_out(channel, request, &error);
    else
        error_failure(&error, "No command came.");
    parlor__host_request__free_unpacked(request, NULL);
    if (channel->backup)
        await(channel, -1, on_backup_step, 0);
    else
        answer(channel, error);
}

static void on_caller(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    HostChannel *channel = data;
    channel->peer = accept4(channel->listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (channel->peer >= 0)
        await(channel, channel->peer, on_request, channel->context->options.limits.hello_ms);
    else if (socket >= 0)
        await(channel, -1, on_caller, ACCEPT_RETRY_MS); // there may be no descriptor left
    else
        await(channel, channel->listener, on_caller, -1);
}

HostChannel *host_channel_new(const HostTargets *targets, GError **error) {
    Store *store = match_index_store(targets->matches);
    int listener = host_socket_listen(store_path(store), error);
    if (listener < 0)
        return NULL;
    HostChannel *channel = g_new(HostChannel, 1);
    *channel = (HostChannel){.targets = *targets,
                             .context = match_index_context(targets->matches),
                             .store = store,
                             .listener = listener,
                             .peer = -1};
    channel->next = evtimer_new(channel->context->loop, on_caller, channel);
    await(channel, listener, on_caller, -1);
    return channel;
}

void host_channel_free(HostChannel *channel) {
    event_free(channel->next);
    hang_up(channel);
    close(channel->listener);
    host_socket_remove(store_path(channel->store));
    g_free(channel);
}
