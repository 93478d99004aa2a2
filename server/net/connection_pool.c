#include "server/net/connection_pool.h"

#include "server/net/heartbeat.h"
#include "server/net/inbox.h"
#include "server/net/outbox.h"

ConnectionPool *connection_pool_new(ServerContext *context, FrameHandler handle_frame,
                                    void *handler) {
    ConnectionPool *pool = g_new(ConnectionPool, 1);
    *pool = (ConnectionPool){
        .context = context,
        .handle_frame = handle_frame,
        .handler = handler,
        .quotas = address_quotas_new(context),
        .with_output = g_ptr_array_new(),
        .with_input = g_ptr_array_new(),
        .closing = g_ptr_array_new(),
        .accepting = {context->options.tls, handshake_queue_new(context->loop),
                      connection_plain_refusal()},
        .turn_away = turn_away_new(context->loop, &pool->accepting),
    };
    return pool;
}

void connection_pool_free(ConnectionPool *pool) {
    connection_pool_end_all(pool, false);
    g_ptr_array_unref(pool->with_output);
    g_ptr_array_unref(pool->with_input);
    g_ptr_array_unref(pool->closing);
    address_quotas_free(pool->quotas);
    turn_away_free(pool->turn_away);
    handshake_queue_free(pool->accepting.handshakes);
    g_string_free(pool->accepting.plain_refusal, true);
    g_free(pool);
}

static void on_readable(void *connection) {
    inbox_read(connection);
}

static void on_writable(void *connection) {
    outbox_write(connection);
}

static void open_connection(ConnectionPool *pool, int socket, AddressQuota *quota) {
    static const StreamHandlers handlers = {on_readable, on_writable};
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){
        .context = pool->context,
        .pool = pool,
        .stream =
            stream_accept(pool->context->loop, socket, &pool->accepting, &handlers, connection),
        .quota = quota,
        .heard_at_ms = pool->context->now_ms,
        .link.data = connection,
    };
    g_queue_push_tail_link(&pool->all, &connection->link);
    quota->connections++;
    pool->context->counters.connections++;
}

static void free_connection(Connection *connection) {
    ConnectionPool *pool = connection->pool;
    if (connection->has_input)
        g_ptr_array_remove(pool->with_input, connection);
    g_queue_unlink(&pool->all, &connection->link);
    pool->stalled_bytes -= connection->stalled;
    connection->quota->connections--;
    stream_free(connection->stream);
    if (connection->input)
        g_string_free(connection->input, true);
    if (connection->output)
        g_string_free(connection->output, true);
    g_free(connection);
}

void connection_pool_admit(ConnectionPool *pool, int socket, const char *address) {
    ServerContext *context = pool->context;
    server_context_refresh(context);
    const ServerLimits *limits = &context->options.limits;
    AddressQuota *quota = address_quotas_get(pool->quotas, address);
    const char *refusal = NULL;
    if (pool->all.length >= (guint)limits->connections)
        refusal = "The server is full: it is at its limit of connections.";
    else if (quota->connections >= limits->connections_per_address)
        refusal = "Your address is at its limit of connections to this server.";

    if (pool->paused) {
        connection_turn_away(pool->turn_away, socket, REFUSAL(PAUSED), NULL);
    } else if (refusal) {
        server_log_line(context->log, "%s is turned away: %s", address, refusal);
        connection_turn_away(pool->turn_away, socket, REFUSAL(LIMIT), refusal);
    } else {
        open_connection(pool, socket, quota);
    }
}

unsigned connection_pool_size(const ConnectionPool *pool) {
    return pool->all.length;
}

size_t connection_pool_stalled_bytes(const ConnectionPool *pool) {
    return pool->stalled_bytes;
}

bool connection_pool_has_input(const ConnectionPool *pool) {
    return pool->with_input->len > 0 && !pool->paused;
}

bool connection_pool_is_busy(const ConnectionPool *pool) {
    return connection_pool_has_input(pool) || pool->closing->len > 0;
}

void connection_pool_continue_input(ConnectionPool *pool) {
    if (!pool->paused)
        inbox_continue_all(pool);
}

Connection *connection_pool_take_closed(ConnectionPool *pool) {
    if (pool->closing->len == 0)
        return NULL;
    Connection *connection = g_ptr_array_steal_index_fast(pool->closing, pool->closing->len - 1);
    connection->state = CONNECTION_LINGERING;
    connection->heard_at_ms = clock_now_ms();
    outbox_of(connection);
    return connection;
}

bool connection_pool_has_output(const ConnectionPool *pool) {
    return pool->with_output->len > 0;
}

void connection_pool_send_output(ConnectionPool *pool) {
    // Those that are lost on the way, or await the disk, are added again, for the next pass.
    guint count = pool->with_output->len;
    for (guint i = 0; i < count; i++) {
        Connection *connection = pool->with_output->pdata[i];
        if (connection->awaited_on_disk > pool->context->last_on_disk) {
            g_ptr_array_add(pool->with_output, connection);
            continue;
        }
        connection->has_output = false;
        outbox_release(connection);
        if (connection->state != CONNECTION_LINGERING) {
            if (outbox_is_overfull(connection))
                connection_lose(connection, "It does not read what it is sent.");
        } else if (connection->peer_gone) {
            free_connection(connection);
        } else if (connection->stalled == 0) {
            stream_end_output(connection->stream); // freeing it now could destroy the reason
        }
    }
    g_ptr_array_remove_range(pool->with_output, 0, count);
}

void connection_pool_sweep(ConnectionPool *pool) {
    for (GList *each = pool->all.head; each; each = each->next)
        heartbeat_check(each->data);
    address_quotas_forget_idle(pool->quotas);
}

void connection_pool_pause(ConnectionPool *pool) {
    pool->paused = true;
    for (GList *each = pool->all.head; each; each = each->next)
        connection_tell_paused(each->data);
}

void connection_pool_resume(ConnectionPool *pool) {
    pool->paused = false;
    for (GList *each = pool->all.head; each; each = each->next) {
        Connection *connection = each->data;
        connection->heard_at_ms = pool->context->now_ms;
        if (!connection->peer_gone)
            stream_resume_reading(connection->stream);
    }
}

void connection_pool_end_all(ConnectionPool *pool, bool output_is_saved) {
    while (pool->all.head) {
        Connection *connection = pool->all.head->data;
        if (output_is_saved)
            outbox_release(connection);
        connection_tell_stopping(connection);
        free_connection(connection);
    }
}
