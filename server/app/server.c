#include "server/app/server.h"

#include <signal.h>

#include "common/base/clock.h"
#include "server/lobby/lobby.h"
#include "server/lobby/seating.h"
#include "server/match/match_clock.h"
#include "server/match/match_index.h"
#include "server/net/heartbeat.h"
#include "server/net/inbox.h"
#include "server/net/outbox.h"
#include "server/persistence/commit.h"
#include "server/persistence/match_loader.h"
#include "server/store/store.h"

void server_wake(Server *server) {
    server->now_ms = clock_now_ms();
    scratch_reset(server->scratch);
}

static void pause_play(Server *server, const char *cause) {
    server->counters.failed_commits++;
    clock_arm(server->store_retry, STORE_RETRY_MS);
    if (server->paused_at_ms)
        return;
    server->paused_at_ms = clock_now_ms();
    log_line(server->log, "play is paused: %s", cause);
    for (GList *each = server->connections.head; each; each = each->next)
        connection_tell_paused(each->data);
}

static void resume_play(Server *server) {
    int64_t pause_ms = server->now_ms - server->paused_at_ms;
    server->paused_at_ms = 0;
    log_line(server->log, "play goes on: the store can be written again");
    for (GList *each = server->unfinished.head; each; each = each->next)
        clocks_give_back(each->data, pause_ms);
    for (GList *each = server->connections.head; each; each = each->next)
        connection_resume(each->data);
}

// While the commit fails, this pass stays open: its output is held back, and nothing more is read.
static bool commit(Server *server) {
    if (server->paused_at_ms && evtimer_pending(server->store_retry, NULL))
        return false;
    server_wake(server);
    g_autoptr(GError) error = NULL;
    if (!saving_commit(server, &error)) {
        pause_play(server, error->message);
        return false;
    }
    if (server->paused_at_ms)
        resume_play(server);
    return true;
}

static void see_off_departing(Server *server) {
    while (server->departing->len > 0) {
        server_wake(server);
        Connection *connection =
            g_ptr_array_steal_index_fast(server->departing, server->departing->len - 1);
        seating_drop_connection(connection);
        connection_mark_departed(connection);
    }
}

void server_pass(Server *server, bool wait) {
    bool has_work = server->with_input->len > 0 && !server->paused_at_ms;
    bool waits = wait && !has_work && server->departing->len == 0;
    event_base_loop(server->loop, waits ? EVLOOP_ONCE : EVLOOP_ONCE | EVLOOP_NONBLOCK);
    if (has_work)
        inbox_continue_all(server);
    see_off_departing(server);
    // With nothing to tell, the changes can wait for the next commit.
    if ((server->with_output->len > 0 || server->paused_at_ms) && commit(server)) {
        outbox_send_all(server);
        matches_trim_recent(server);
    }
    log_flush(server->log);
}

static void stop(Server *server) {
    event_del(server->store_retry);
    bool saved = commit(server);
    while (server->connections.head)
        connection_end_now(server->connections.head->data, saved);
    log_line(server->log, "stopped with %u unfinished matches", server->unfinished.length);
}

void server_run(Server *server) {
    while (!server->stopping)
        server_pass(server, true);
    stop(server);
}

static void on_signal(evutil_socket_t number G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    ((Server *)data)->stopping = true;
}

// The pass that it ends tries the commit again.
static void on_store_retry(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                           void *data G_GNUC_UNUSED) {
}

static void on_sweep(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Server *server = data;
    server_wake(server);
    heartbeat_check_all(server);
    peers_sweep(server);
    // Changes that nobody was told of, such as the end of a match that all had left.
    if (server->unsaved->len > 0 && commit(server))
        matches_trim_recent(server);
    const Limits *limits = &server->options.limits;
    clock_arm(server->sweep, CLAMP(MIN(limits->heartbeat_ms, limits->hello_ms) / 4, 1, 1000));
}

static void start_events(Server *server) {
    server->store_retry = evtimer_new(server->loop, on_store_retry, server);
    server->lobby_news = evtimer_new(server->loop, lobby_send_news, server);
    server->sweep = evtimer_new(server->loop, on_sweep, server);
    clock_arm(server->sweep, 0);
    server->signals[0] = evsignal_new(server->loop, SIGTERM, on_signal, server);
    server->signals[1] = evsignal_new(server->loop, SIGINT, on_signal, server);
    event_add(server->signals[0], NULL);
    event_add(server->signals[1], NULL);
}

Server *server_new(const ServerOptions *options, Store *store, GError **error) {
    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){
        .options = *options,
        .loop = event_base_new(),
        .store = store,
        .log = log_new(options->quiet),
        .scratch = scratch_new(),
        .frame = g_string_new(""),
        .with_output = g_ptr_array_new(),
        .with_input = g_ptr_array_new(),
        .departing = g_ptr_array_new(),
        .peers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .players = g_hash_table_new(g_str_hash, g_str_equal),
        .matches = g_hash_table_new(g_str_hash, g_str_equal),
        .unsaved = g_ptr_array_new(),
        .enrolled = g_ptr_array_new_with_free_func((GDestroyNotify)player_release),
        .queues = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    start_events(server);
    if (options->room_password) {
        ProofKey key = proof_derive_key(options->room_password, store_server_id(store), "");
        proof_public_key(&key, server->room_public_key);
    }
    server_wake(server);
    if (!restoring_unfinished(server, error))
        return NULL;
    store_accept(store);
    return g_steal_pointer(&server);
}

void server_free(Server *server) {
    while (server->connections.head)
        connection_end_now(server->connections.head->data, false);
    matches_free_all(server);
    GPtrArray *arrays[] = {server->enrolled, server->with_output, server->with_input,
                           server->departing, server->unsaved};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_ptr_array_unref(arrays[i]);
    GHashTable *tables[] = {server->matches, server->queues, server->players, server->peers};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    struct event *events[] = {server->store_retry, server->lobby_news, server->sweep,
                              server->signals[0], server->signals[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        event_free(events[i]);
    event_base_free(server->loop);
    store_close(server->store);
    scratch_free(server->scratch);
    g_string_free(server->frame, true);
    log_free(server->log);
    g_free(server);
}
