#include "server/net/outbox.h"

#include <errno.h>
#include <sys/socket.h>

enum {
    KEPT_OUTPUT_BYTES = 512 // a larger buffer is freed when it is empty
};

GString *outbox_of(Connection *connection) {
    if (!connection->has_output)
        g_ptr_array_add(connection->server->with_output, connection);
    connection->has_output = true;
    if (!connection->output)
        connection->output = g_string_sized_new(0);
    return connection->output;
}

static void on_writable(evutil_socket_t socket, short what, void *data);

// Drops what has been sent, often enough to bound memory and seldom enough to cost little.
static void shed_sent_output(Connection *connection) {
    GString *output = connection->output;
    if (connection->sent == output->len && output->allocated_len > KEPT_OUTPUT_BYTES)
        g_clear_pointer(&connection->output, connection_free_buffer);
    else if (connection->sent >= output->len / 2)
        g_string_erase(output, 0, (gssize)connection->sent);
    else
        return;
    connection->released -= connection->sent;
    connection->sent = 0;
}

static void write_released(Connection *connection) {
    Server *server = connection->server;
    size_t ready = connection->released - connection->sent;
    if (!connection->output || ready == 0)
        return;
    if (!connection->writable) {
        ssize_t sent = send(connection->socket, connection->output->str + connection->sent, ready,
                            MSG_NOSIGNAL);
        // After a failure the output is dropped, and the next read finds the cause.
        connection->sent += sent >= 0 ? (size_t)sent : errno == EAGAIN ? 0 : ready;
        ready = connection->released - connection->sent;
        shed_sent_output(connection);
    }
    server->stalled_bytes += ready - connection->stalled;
    connection->stalled = ready;
    if (ready > 0 && !connection->writable) {
        connection->writable =
            event_new(server->loop, connection->socket, EV_WRITE, on_writable, connection);
        event_add(connection->writable, NULL);
    }
}

static void on_writable(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                        void *data) {
    Connection *connection = data;
    g_clear_pointer(&connection->writable, event_free);
    write_released(connection);
}

static void check_backlog(Connection *connection) {
    const Server *server = connection->server;
    const Limits *limits = &server->options.limits;
    bool too_much_in_all =
        server->stalled_bytes > (size_t)limits->all_output_bytes &&
        connection->stalled > server->stalled_bytes / server->connections.length / 2;
    if (connection->stalled > (size_t)limits->output_bytes || too_much_in_all)
        connection_lose(connection, "It does not read what it is sent.");
}

void outbox_send_all(Server *server) {
    // Those that are lost on the way add themselves again, for the next pass.
    guint count = server->with_output->len;
    for (guint i = 0; i < count; i++) {
        Connection *connection = server->with_output->pdata[i];
        connection->has_output = false;
        connection->released = connection->output ? connection->output->len : 0;
        write_released(connection);
        if (connection->state != CONNECTION_DEPARTED)
            check_backlog(connection);
        else if (connection->peer_gone)
            connection_free(connection);
        else if (connection->stalled == 0)
            shutdown(connection->socket, SHUT_WR); // closing now could destroy our last words
    }
    g_ptr_array_remove_range(server->with_output, 0, count);
}

void outbox_send_at_once(Connection *connection, const GString *frame) {
    g_string_insert_len(outbox_of(connection), (gssize)connection->released, frame->str,
                        (gssize)frame->len);
    connection->released += frame->len;
    write_released(connection);
}
