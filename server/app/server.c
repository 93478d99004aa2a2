#include "server/app/server.h"

#include "common/cli/signals.h"
#include "server/app/committer.h"
#include "server/app/dispatch.h"
#include "server/app/host_channel.h"
#include "server/lobby/lobby.h"
#include "server/lobby/seating.h"
#include "server/match/timeouts.h"
#include "server/net/acceptor.h"
#include "server/persistence/match_loader.h"
#include "server/store/boot_mark.h"
#include "server/tournament/tournament_loader.h"
#include "server/tournament/tournament_progress.h"

struct Server {
    ServerContext context;
    Store *store;
    Journal *journal;
    ConnectionPool *connections;
    Players *players;
    Clients *clients;
    MatchIndex *matches;
    TournamentIndex *tournaments;
    Lobby *lobby;
    Room *room;
    Dispatcher dispatcher;
    Committer *committer;
    struct event *sweep;
    Signals *signals;
    HostChannel *host_channel;
    bool stopping, is_marked;
};

static void on_frame(void *data, Connection *connection, const Frame *frame) {
    Server *server = data;
    Client *client = connection_owner(connection);
    dispatch_frame(&server->dispatcher, client ? client : client_new(server->clients, connection),
                   frame);
}

static void drop_closed_clients(Server *server) {
    for (Connection *closed; (closed = connection_pool_take_closed(server->connections));) {
        Client *client = connection_owner(closed);
        if (!client)
            continue;
        server_context_refresh(&server->context);
        tournament_progress_drop_client(server->tournaments, client);
        seating_drop_client(server->matches, client);
        connection_set_owner(closed, NULL);
        client_free(client);
    }
}

static bool is_busy(const Server *server) {
    return connection_pool_is_busy(server->connections) ||
           (alarms_have_rung(match_index_alarms(server->matches)) &&
            !committer_is_paused(server->committer));
}

void server_pass(Server *server, bool wait) {
    bool waits = wait && !is_busy(server);
    bool had_input = connection_pool_has_input(server->connections);
    event_base_loop(server->context.loop, waits ? EVLOOP_ONCE : EVLOOP_ONCE | EVLOOP_NONBLOCK);
    if (had_input)
        connection_pool_continue_input(server->connections);
    if (!committer_is_paused(server->committer))
        timeouts_enforce_all(server->matches);
    drop_closed_clients(server);
    if (!committer_is_paused(server->committer))
        tournament_progress_update_all(server->tournaments);
    lobby_notice_changes(server->lobby);
    room_notice_changes(server->room);
    if (committer_end_pass(server->committer)) {
        connection_pool_send_output(server->connections);
        match_index_trim(server->matches);
    }
    server_log_flush(server->context.log);
}

void server_admit(Server *server, int socket, const char *address) {
    connection_pool_admit(server->connections, socket, address);
}

void server_run(Server *server, int socket) {
    Acceptor *acceptor = acceptor_new(&server->context, server->connections, socket);
    const GQueue *unfinished = match_index_unfinished(server->matches);
    server_log_line(server->context.log, "Parlor %s started with %u unfinished matches",
                    PARLOR_VERSION, unfinished->length);
    while (!server->stopping)
        server_pass(server, true);
    acceptor_free(acceptor);
    connection_pool_end_all(server->connections, committer_flush(server->committer));
    server_log_line(server->context.log, "stopped with %u unfinished matches", unfinished->length);
}

static void on_stop(void *server, int number G_GNUC_UNUSED) {
    ((Server *)server)->stopping = true;
}

static void on_sweep(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Server *server = data;
    server_context_refresh(&server->context);
    connection_pool_sweep(server->connections);
    const ServerLimits *limits = &server->context.options.limits;
    clock_arm(server->sweep, CLAMP(MIN(limits->heartbeat_ms, limits->hello_ms) / 4, 1, 1000));
}

Server *server_new(const ServerOptions *options, Store *store, GError **error) {
    g_autoptr(Server) server = g_new0(Server, 1);
    ServerContext *context = &server->context;
    *context = (ServerContext){.options = *options,
                               .loop = event_base_new(),
                               .log = server_log_new(options->quiet),
                               .now_ms = clock_now_ms(),
                               .scratch = scratch_new()};
    server->store = store;
    server->journal = journal_new(store);
    server->connections = connection_pool_new(context, on_frame, server);
    server->players = players_new(store);
    server->clients = clients_new(context);
    server->matches = match_index_new(context, store);
    server->tournaments = tournament_index_new(server->matches);
    server->lobby = lobby_new(server->matches, server->clients);
    server->room = room_new(server->matches, server->players, server->clients);
    server->dispatcher = (Dispatcher){{server->players, store_server_id(store)},
                                      server->matches,
                                      server->tournaments,
                                      server->room};
    server->committer =
        committer_new(server->tournaments, server->players, server->journal, server->connections);
    server->signals = signals_watch_stop(context->loop, on_stop, server);
    server->sweep = evtimer_new(context->loop, on_sweep, server);
    clock_arm(server->sweep, 0);
    if (!match_loader_load_unfinished(server->matches, server->players, server->journal, error) ||
        !tournament_loader_load_unfinished(server->tournaments, server->players, error) ||
        !store_accept(store, error))
        return NULL;
    server->is_marked = true;
    committer_flush(server->committer);
    HostTargets targets = {server->matches, server->players, server->clients, server->committer,
                           server->room};
    g_autoptr(GError) trouble = NULL;
    if (store_path(store) && !(server->host_channel = host_channel_new(&targets, &trouble)))
        server_log_line(context->log, "the host's commands will not work: %s", trouble->message);
    return g_steal_pointer(&server);
}

void server_free(Server *server) {
    g_clear_pointer(&server->host_channel, host_channel_free);
    if (server->is_marked && !committer_is_paused(server->committer))
        boot_mark_clear(server->store, NULL);
    event_free(server->sweep);
    signals_free(server->signals);
    committer_free(server->committer);
    lobby_free(server->lobby);
    tournament_index_free(server->tournaments);
    room_free(server->room);
    match_index_free(server->matches);
    clients_free(server->clients);
    players_free(server->players);
    connection_pool_free(server->connections);
    journal_free(server->journal);
    store_close(server->store);
    event_base_free(server->context.loop);
    scratch_free(server->context.scratch);
    server_log_free(server->context.log);
    g_free(server);
}

const ServerContext *server_context(const Server *server) {
    return &server->context;
}

ServerStatus server_status(const Server *server) {
    return (ServerStatus){
        .id = store_server_id(server->store),
        .connections = connection_pool_size(server->connections),
        .players = players_online(server->players),
        .matches = match_index_unfinished(server->matches)->length,
        .stalled_bytes = connection_pool_stalled_bytes(server->connections),
        .paused = committer_is_paused(server->committer),
    };
}
