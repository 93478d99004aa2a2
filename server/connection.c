#include "server/connection.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/wire/frame.h"
#include "server/dispatch.h"

enum {
    KEPT_OUTPUT_BYTES = 512, // a larger buffer is freed when it is empty
    PASSWORD_TYPING_FACTOR = 12,
    DEAD_AFTER_HEARTBEATS = 3,
};

static const char paused_text[] = "The server cannot write to its store; its disk may be full. "
                                  "Play is paused until it can, and no move is lost.";

static void append_error(GString *out, uint32_t request, RefusalCode code, const char *match,
                         const char *text, bool closing) {
    Parlor__Error error = PARLOR__ERROR__INIT;
    error.code = code;
    error.match = (char *)match;
    error.text = (char *)text;
    error.closing = closing;
    frame_append(out, &parlor__server_message__descriptor, request, &error.base);
}

static GString *output_of(Connection *connection) {
    if (!connection->has_output)
        g_ptr_array_add(connection->server->with_output, connection);
    connection->has_output = true;
    if (!connection->output)
        connection->output = g_string_sized_new(0);
    return connection->output;
}

static void queue(Connection *connection, uint32_t request, const ProtobufCMessage *body) {
    if (connection->state >= CONNECTION_DEPARTING)
        return;
    GString *output = output_of(connection);
    size_t before = output->len;
    frame_append(output, &parlor__server_message__descriptor, request, body);
    connection->server->counters.bytes_queued += output->len - before;
}

void connection_send(Connection *connection, const ProtobufCMessage *body) {
    queue(connection, 0, body);
}

void connection_answer(Connection *connection, const ProtobufCMessage *body) {
    queue(connection, connection->server->request, body);
}

void connection_send_frames(Connection *connection, const GString *frames) {
    if (connection->state >= CONNECTION_DEPARTING)
        return;
    g_string_append_len(output_of(connection), frames->str, (gssize)frames->len);
    connection->server->counters.bytes_queued += frames->len;
}

bool connection_refuse(Connection *connection, RefusalCode code, const char *match,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    connection->server->counters.refusals++;
    append_error(output_of(connection), connection->server->request, code, match, text, false);
    return false;
}

void connection_close(Connection *connection, RefusalCode code, const char *format, ...) {
    if (connection->state >= CONNECTION_DEPARTING)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Server *server = connection->server;
    if (connection->player || !connection->peer_gone)
        log_line(server->log, "%s at %s is gone: %s",
                 connection->player ? connection->player->name : "a client",
                 connection->peer->address, text);
    append_error(output_of(connection), server->request, code, NULL, text, true);
    connection->state = CONNECTION_DEPARTING;
    g_ptr_array_add(server->departing, connection);
}

static void lose_peer(Connection *connection, const char *cause) {
    connection->peer_gone = true;
    event_del(connection->readable);
    connection_close(connection, REFUSAL(UNKNOWN), "%s", cause);
    output_of(connection); // so that the end of the pass frees it
}

static void forget_player(Connection *connection) {
    Player *player = g_steal_pointer(&connection->player);
    if (!player)
        return;
    if (player->order_taker == connection)
        player->order_taker = NULL;
    if (--player->connections == 0)
        connection->server->players_online--;
    player_release(player);
}

void connection_mark_departed(Connection *connection) {
    forget_player(connection);
    connection->state = CONNECTION_DEPARTED;
    connection->heard_at_ms = connection->server->now_ms;
    output_of(connection);
}

static void free_text(GString **text) {
    if (*text)
        g_string_free(g_steal_pointer(text), true);
}

static void connection_free(Connection *connection) {
    Server *server = connection->server;
    if (connection->has_input)
        g_ptr_array_remove(server->with_input, connection);
    g_queue_unlink(&server->connections, &connection->link);
    server->stalled_bytes -= connection->stalled;
    connection->peer->connections--;
    forget_player(connection);
    event_free(connection->readable);
    g_clear_pointer(&connection->writable, event_free);
    close(connection->socket);
    free_text(&connection->input);
    free_text(&connection->output);
    g_clear_pointer(&connection->view_cursors, g_hash_table_unref);
    g_ptr_array_unref(connection->matches);
    g_free(connection->wanted_name);
    g_free(connection->orders_from);
    g_free(connection);
}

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
        free_text(&connection->input);
}

static void on_readable(evutil_socket_t socket, short what G_GNUC_UNUSED, void *data) {
    Connection *connection = data;
    if (connection->server->paused_at_ms)
        event_del(connection->readable);
    if (connection->server->paused_at_ms || connection->has_input)
        return;
    char bytes[READ_BYTES];
    ssize_t count = recv(socket, bytes, sizeof bytes, 0);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        lose_peer(connection, count == 0 ? "The connection was closed." : g_strerror(errno));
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

void connections_continue_input(Server *server) {
    g_autoptr(GPtrArray) waiting = server->with_input;
    server->with_input = g_ptr_array_new();
    for (guint i = 0; i < waiting->len; i++) {
        Connection *connection = waiting->pdata[i];
        connection->has_input = false;
        handle_kept_input(connection);
    }
}

static void on_writable(evutil_socket_t socket, short what, void *data);

// Drops what has been sent, often enough to bound memory and seldom enough to cost little.
static void shed_sent_output(Connection *connection) {
    GString *output = connection->output;
    if (connection->sent == output->len && output->allocated_len > KEPT_OUTPUT_BYTES)
        free_text(&connection->output);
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
    if (ready == 0)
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
        lose_peer(connection, "It does not read what it is sent.");
}

void connections_send_output(Server *server) {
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

// Goes ahead of the output that awaits its commit.
static void send_at_once(Connection *connection, RefusalCode code, const char *text, bool closing) {
    g_autoptr(GString) frame = g_string_new("");
    append_error(frame, 0, code, NULL, text, closing);
    g_string_insert_len(output_of(connection), (gssize)connection->released, frame->str,
                        (gssize)frame->len);
    connection->released += frame->len;
    write_released(connection);
}

void connection_tell_paused(Connection *connection) {
    if (connection->state < CONNECTION_DEPARTING)
        send_at_once(connection, REFUSAL(PAUSED), paused_text, false);
    connection->heard_at_ms = connection->server->now_ms;
}

void connection_resume(Connection *connection) {
    connection->heard_at_ms = connection->server->now_ms;
    if (!connection->peer_gone)
        event_add(connection->readable, NULL);
}

void connection_end_now(Connection *connection, bool output_is_saved) {
    if (output_is_saved && connection->output)
        connection->released = connection->output->len;
    g_clear_pointer(&connection->writable, event_free);
    if (connection->state < CONNECTION_DEPARTING)
        send_at_once(connection, REFUSAL(STOPPING), "The server is stopping.", true);
    connection_free(connection);
}

static void check_silence(Connection *connection) {
    const Limits *limits = &connection->server->options.limits;
    int64_t silence = connection->server->now_ms - connection->heard_at_ms;
    int64_t to_log_in = (int64_t)limits->hello_ms *
                        (connection->state == CONNECTION_NEW ? 1 : PASSWORD_TYPING_FACTOR);
    if (connection->server->paused_at_ms) {
        if (silence > HEARTBEAT_MS)
            connection_tell_paused(connection); // or the client would take us for dead
    } else if (connection->state == CONNECTION_DEPARTED) {
        if (silence > LINGER_MS)
            lose_peer(connection, "It lingered.");
    } else if (connection->state != CONNECTION_READY) {
        if (silence > to_log_in)
            connection_close(connection, REFUSAL(LIMIT), "No login came within %.3g seconds.",
                             (double)to_log_in / 1000);
    } else if (silence > (int64_t)limits->heartbeat_ms * DEAD_AFTER_HEARTBEATS) {
        connection_close(connection, REFUSAL(LIMIT), "A ping got no answer.");
    } else if (silence > limits->heartbeat_ms && !connection->pinged) {
        connection->pinged = true;
        connection_send(connection, &((Parlor__Ping)PARLOR__PING__INIT).base);
    }
}

void connections_sweep(Server *server) {
    for (GList *each = server->connections.head; each; each = each->next)
        check_silence(each->data);
}

bool connection_may_guess(Connection *connection) {
    const Server *server = connection->server;
    double share = server->options.limits.guesses_per_minute / 60.0 / GUESS_SHARE_OF_A_CONNECTION;
    double own = allowance_left(&connection->guesses, share, GUESS_BURST_SECONDS, server->now_ms);
    return peer_guesses_left(server, connection->peer) >= 1 && own >= 1;
}

void connection_count_wrong_guess(Connection *connection) {
    connection->guesses.spent++;
    connection->peer->guesses.spent++;
}

void connection_open(Server *server, int socket, Peer *peer) {
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){
        .server = server,
        .peer = peer,
        .socket = socket,
        .matches = g_ptr_array_new(),
        .readable = event_new(server->loop, socket, EV_READ | EV_PERSIST, on_readable, connection),
        .heard_at_ms = server->now_ms,
        .link.data = connection,
    };
    event_add(connection->readable, NULL);
    g_queue_push_tail_link(&server->connections, &connection->link);
    peer->connections++;
    server->counters.connections++;
}

void connection_turn_away(int socket, RefusalCode code, const char *text) {
    g_autoptr(GString) frame = g_string_new("");
    append_error(frame, 0, code, NULL, code == REFUSAL(PAUSED) ? paused_text : text, true);
    send(socket, frame->str, frame->len, MSG_NOSIGNAL);
    close(socket);
}
