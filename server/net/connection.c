#include "server/net/connection.h"

#include <sys/socket.h>
#include <unistd.h>

#include "common/net/frame.h"
#include "server/net/inbox.h"
#include "server/net/outbox.h"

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

static void queue(Connection *connection, uint32_t request, const ProtobufCMessage *body) {
    if (connection->state >= CONNECTION_DEPARTING)
        return;
    GString *output = outbox_of(connection);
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
    g_string_append_len(outbox_of(connection), frames->str, (gssize)frames->len);
    connection->server->counters.bytes_queued += frames->len;
}

bool connection_refuse(Connection *connection, RefusalCode code, const char *match,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    connection->server->counters.refusals++;
    append_error(outbox_of(connection), connection->server->request, code, match, text, false);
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
    append_error(outbox_of(connection), server->request, code, NULL, text, true);
    connection->state = CONNECTION_DEPARTING;
    g_ptr_array_add(server->departing, connection);
}

void connection_lose(Connection *connection, const char *cause) {
    connection->peer_gone = true;
    event_del(connection->readable);
    connection_close(connection, REFUSAL(UNKNOWN), "%s", cause);
    outbox_of(connection); // so that the end of the pass frees it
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
    outbox_of(connection);
}

void connection_free_buffer(GString *buffer) {
    g_string_free(buffer, true);
}

void connection_free(Connection *connection) {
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
    g_clear_pointer(&connection->input, connection_free_buffer);
    g_clear_pointer(&connection->output, connection_free_buffer);
    g_clear_pointer(&connection->view_cursors, g_hash_table_unref);
    g_ptr_array_unref(connection->matches);
    g_free(connection->wanted_name);
    g_free(connection->orders_from);
    g_free(connection);
}

static void send_at_once(Connection *connection, RefusalCode code, const char *text, bool closing) {
    g_autoptr(GString) frame = g_string_new("");
    append_error(frame, 0, code, NULL, text, closing);
    outbox_send_at_once(connection, frame);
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
        .readable = event_new(server->loop, socket, EV_READ | EV_PERSIST, inbox_read, connection),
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
