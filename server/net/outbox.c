#include "server/net/outbox.h"

enum {
    KEPT_OUTPUT_BYTES = 512 // a larger buffer is freed when it is empty
};

GString *outbox_of(Connection *connection) {
    if (!connection->has_output)
        g_ptr_array_add(connection->pool->with_output, connection);
    connection->has_output = true;
    if (!connection->output)
        connection->output = g_string_sized_new(0);
    return connection->output;
}

// Drops what has been sent, often enough to bound memory and seldom enough to cost little.
static void shed_sent_output(Connection *connection) {
    GString *output = connection->output;
    if (connection->sent == output->len && output->allocated_len > KEPT_OUTPUT_BYTES)
        g_string_free(g_steal_pointer(&connection->output), true);
    else if (connection->sent >= output->len / 2)
        g_string_erase(output, 0, (gssize)connection->sent);
    else
        return;
    connection->released -= connection->sent;
    connection->sent = 0;
}

void outbox_write(Connection *connection) {
    size_t ready = connection->released - connection->sent;
    if (!connection->output || ready == 0)
        return;
    connection->sent +=
        stream_write(connection->stream, connection->output->str + connection->sent, ready);
    size_t stalled = connection->released - connection->sent;
    connection->pool->stalled_bytes += stalled - connection->stalled;
    connection->stalled = stalled;
    shed_sent_output(connection);
}

void outbox_release(Connection *connection) {
    connection->released = connection->output ? connection->output->len : 0;
    outbox_write(connection);
}

void outbox_send_at_once(Connection *connection, const GString *frame) {
    g_string_insert_len(outbox_of(connection), (gssize)connection->released, frame->str,
                        (gssize)frame->len);
    connection->released += frame->len;
    outbox_write(connection);
}

bool outbox_is_overfull(const Connection *connection) {
    const ConnectionPool *pool = connection->pool;
    const ServerLimits *limits = &connection->context->options.limits;
    bool too_much_in_all = pool->stalled_bytes > (size_t)limits->all_output_bytes &&
                           connection->stalled > pool->stalled_bytes / pool->all.length / 2;
    return connection->stalled > (size_t)limits->output_bytes || too_much_in_all;
}
