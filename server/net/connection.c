#include "server/net/connection.h"

#include "common/net/turn_frames.h"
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

void *connection_owner(const Connection *connection) {
    return connection->owner;
}

void connection_set_owner(Connection *connection, void *owner) {
    connection->owner = owner;
}

AddressQuota *connection_quota(const Connection *connection) {
    return connection->quota;
}

const uint8_t *connection_certificate(const Connection *connection) {
    return stream_certificate(connection->stream);
}

bool connection_is_open(const Connection *connection) {
    return connection->state < CONNECTION_CLOSING;
}

void connection_mark_greeted(Connection *connection) {
    if (connection_is_open(connection))
        connection->state = CONNECTION_GREETED;
}

void connection_mark_logged_in(Connection *connection, const char *name) {
    if (connection_is_open(connection))
        connection->state = CONNECTION_LOGGED_IN;
    connection->name = name;
    connection->heard_at_ms = connection->context->now_ms;
}

void connection_set_request(Connection *connection, uint32_t request) {
    connection->request = request;
}

static void queue(Connection *connection, uint32_t request, const ProtobufCMessage *body) {
    if (!connection_is_open(connection))
        return;
    GString *output = outbox_of(connection);
    size_t before = output->len;
    frame_append(output, &parlor__server_message__descriptor, request, body);
    connection->context->counters.bytes_queued += output->len - before;
}

void connection_send(Connection *connection, const ProtobufCMessage *body) {
    queue(connection, 0, body);
}

void connection_answer(Connection *connection, const ProtobufCMessage *body) {
    queue(connection, connection->request, body);
}

void connection_send_state(Connection *connection, const Parlor__State *state,
                           ProtobufCBinaryData view) {
    if (!connection_is_open(connection))
        return;
    GString *output = outbox_of(connection);
    size_t before = output->len;
    turn_frames_append_state(output, state, view);
    connection->context->counters.bytes_queued += output->len - before;
}

void connection_send_frames(Connection *connection, const GString *frames) {
    if (!connection_is_open(connection))
        return;
    g_string_append_len(outbox_of(connection), frames->str, (gssize)frames->len);
    connection->context->counters.bytes_queued += frames->len;
}

void connection_hold_output(Connection *connection) {
    connection->awaited_on_disk = connection->context->last_made;
}

bool connection_refuse(Connection *connection, RefusalCode code, const char *match,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    connection->context->counters.refusals++;
    append_error(outbox_of(connection), connection->request, code, match, text, false);
    return false;
}

void connection_close(Connection *connection, RefusalCode code, const char *format, ...) {
    if (!connection_is_open(connection))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (connection->name || !connection->peer_gone)
        server_log_line(connection->context->log, "%s at %s is gone: %s",
                        connection->name ? connection->name : "a client",
                        connection->quota->address, text);
    append_error(outbox_of(connection), connection->request, code, NULL, text, true);
    connection->state = CONNECTION_CLOSING;
    connection->name = NULL;
    g_ptr_array_add(connection->pool->closing, connection);
}

void connection_lose(Connection *connection, const char *cause) {
    connection->peer_gone = true;
    stream_pause_reading(connection->stream);
    connection_close(connection, REFUSAL(UNKNOWN), "%s", cause);
    outbox_of(connection); // so that the end of the pass frees it
}

static void send_at_once(Connection *connection, RefusalCode code, const char *text, bool closing) {
    if (!connection_is_open(connection))
        return;
    g_autoptr(GString) frame = g_string_new("");
    append_error(frame, 0, code, NULL, text, closing);
    outbox_send_at_once(connection, frame);
}

void connection_tell_paused(Connection *connection) {
    send_at_once(connection, REFUSAL(PAUSED), paused_text, false);
    connection->heard_at_ms = connection->context->now_ms;
}

void connection_tell_stopping(Connection *connection) {
    if (connection->context->options.host_key)
        send_at_once(connection, REFUSAL(SHUT_OUT),
                     "The evening is over: the host has closed the room. Thanks for playing!",
                     true);
    else
        send_at_once(connection, REFUSAL(STOPPING), "The server is stopping.", true);
}

void connection_turn_away(TurnAway *turn_away, int socket, RefusalCode code, const char *text) {
    g_autoptr(GString) frame = g_string_new("");
    append_error(frame, 0, code, NULL, code == REFUSAL(PAUSED) ? paused_text : text, true);
    turn_away_socket(turn_away, socket, frame->str, frame->len);
}

GString *connection_plain_refusal(void) {
    GString *frame = g_string_new("");
    append_error(frame, 0, REFUSAL(NEEDS_TLS), NULL,
                 "This server takes only encrypted connections from other machines. Upgrade Parlor "
                 "and leave out --no-tls, or wrap your own client's socket in TLS as "
                 "docs/protocol.md shows.",
                 true);
    return frame;
}
