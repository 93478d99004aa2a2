#include "server/net/inbox.h"

#include <errno.h>
#include <sys/socket.h>

#include "server/app/dispatch.h"

static void wait_for_next_pass(Connection *connection) {
    if (!connection->has_input)
        g_ptr_array_add(connection->server->with_input, connection);
    connection->has_input = true;
}

// Handles whole frames until the budget is spent, and returns the bytes that it used.
static size_t handle_frames(Connection *connection, const char *bytes, size_t size) {
    Server *server = connection->server;
    int64_t began = g_get_monotonic_time();
    server->now_ms = began / 1000;
    size_t used = 0;
    while (used < size && connection->state < CONNECTION_DEPARTING) {
        size_t limit = connection->state == CONNECTION_READY
                           ? (size_t)server->options.limits.frame_bytes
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
        if (connection->state == CONNECTION_READY) {
            connection->heard_at_ms = server->now_ms;
            connection->pinged = false;
        }
        dispatch_frame(connection, &frame);
    }
    return used;
}

static void handle_kept_input(Connection *connection) {
    GString *input = connection->input;
    g_string_erase(input, 0, (gssize)handle_frames(connection, input->str, input->len));
    if (input->len == 0)
        g_clear_pointer(&connection->input, connection_free_buffer);
}

void inbox_read(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Connection *connection = data;
    if (connection->server->paused_at_ms)
        event_del(connection->readable);
    if (connection->server->paused_at_ms || connection->has_input)
        return;
    char bytes[READ_BYTES];
    ssize_t count = recv(socket, bytes, sizeof bytes, 0);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        connection_lose(connection, count == 0 ? "The connection was closed." : g_strerror(errno));
    if (count <= 0 || connection->state >= CONNECTION_DEPARTING)
        return;
    connection->server->counters.bytes_received += (size_t)count;
    if (connection->input) {
        g_string_append_len(connection->input, bytes, count);
        handle_kept_input(connection);
        return;
    }
    ssize_t used = (ssize_t)handle_frames(connection, bytes, (size_t)count);
    if (used < count)
        connection->input = g_string_new_len(bytes + used, count - used);
}

void inbox_continue_all(Server *server) {
    g_autoptr(GPtrArray) waiting = server->with_input;
    server->with_input = g_ptr_array_new();
    for (guint i = 0; i < waiting->len; i++) {
        Connection *connection = waiting->pdata[i];
        connection->has_input = false;
        handle_kept_input(connection);
    }
}
