#include "server/net/inbox.h"

#include "server/net/connection.h"

static void wait_for_next_pass(Connection *connection) {
    if (!connection->has_input)
        g_ptr_array_add(connection->pool->with_input, connection);
    connection->has_input = true;
}

// Handles whole frames until the budget is spent, and returns the bytes that it used.
static size_t handle_frames(Connection *connection, const char *bytes, size_t size) {
    ServerContext *context = connection->context;
    int64_t began = g_get_monotonic_time();
    context->now_ms = began / 1000;
    size_t used = 0;
    while (used < size && connection_is_open(connection)) {
        size_t limit = connection->state == CONNECTION_LOGGED_IN
                           ? (size_t)context->options.limits.frame_bytes
                           : MAX_HELLO_FRAME_BYTES;
        Frame frame;
        FrameStatus status = frame_find((const uint8_t *)bytes + used, size - used, limit, &frame);
        if (status == FRAME_TOO_LARGE)
            connection_close(connection, REFUSAL(BAD_FRAME),
                             "A frame is larger than the limit of %zu bytes.", limit);
        if (status != FRAME_READY)
            break;
        if (used > 0 && g_get_monotonic_time() - began > PASS_BUDGET_MICROSECONDS) {
            wait_for_next_pass(connection);
            break;
        }
        used += frame.size;
        if (connection->state == CONNECTION_LOGGED_IN) {
            connection->heard_at_ms = context->now_ms;
            connection->pinged = false;
        }
        connection->pool->handle_frame(connection->pool->handler, connection, &frame);
    }
    return used;
}

static void handle_kept_input(Connection *connection) {
    GString *input = connection->input;
    g_string_erase(input, 0, (gssize)handle_frames(connection, input->str, input->len));
    if (input->len == 0)
        g_string_free(g_steal_pointer(&connection->input), true);
}

void inbox_read(Connection *connection) {
    if (connection->pool->paused)
        stream_pause_reading(connection->stream);
    if (connection->pool->paused || connection->has_input)
        return;
    char bytes[READ_BYTES];
    ssize_t count = stream_read(connection->stream, bytes, sizeof bytes);
    if (count == STREAM_ENDED) {
        const char *failure = stream_failure(connection->stream);
        connection_lose(connection, failure ? failure : "The connection was closed.");
    }
    if (count <= 0 || !connection_is_open(connection))
        return;
    connection->context->counters.bytes_received += (size_t)count;
    if (connection->input) {
        g_string_append_len(connection->input, bytes, count);
        handle_kept_input(connection);
        return;
    }
    ssize_t used = (ssize_t)handle_frames(connection, bytes, (size_t)count);
    if (used < count)
        connection->input = g_string_new_len(bytes + used, count - used);
}

void inbox_continue_all(ConnectionPool *pool) {
    g_autoptr(GPtrArray) waiting = pool->with_input;
    pool->with_input = g_ptr_array_new();
    for (guint i = 0; i < waiting->len; i++) {
        Connection *connection = waiting->pdata[i];
        connection->has_input = false;
        handle_kept_input(connection);
    }
}
