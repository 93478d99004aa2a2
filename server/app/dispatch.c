#include "server/app/dispatch.h"

#include "common/net/turn_frames.h"
#include "server/auth/handshake.h"
#include "server/lobby/lobby.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/seating.h"
#include "server/match/turns.h"
#include "server/requests/chat.h"
#include "server/requests/history_requests.h"

typedef struct {
    void (*handle)(Connection *connection, const Parlor__ClientMessage *message);
    ConnectionState state; // the one that allows it
    int cost;              // in messages, by the work that it can cause
} Route;

static void answer_ping(Connection *connection, const Parlor__ClientMessage *ping G_GNUC_UNUSED) {
    connection_answer(connection, &((Parlor__Pong)PARLOR__PONG__INIT).base);
}

static void ignore(Connection *connection G_GNUC_UNUSED,
                   const Parlor__ClientMessage *message G_GNUC_UNUSED) {
}

#define ROUTE(name) [PARLOR__CLIENT_MESSAGE__BODY_##name]

static const Route routes[] = {
    ROUTE(HELLO) = {handshake_hello, CONNECTION_NEW, 1},
    ROUTE(LOGIN) = {handshake_login, CONNECTION_GREETED, 1},
    ROUTE(ENROL) = {handshake_enrol, CONNECTION_READY, 10},
    ROUTE(CREATE) = {seating_create, CONNECTION_READY, 2},
    ROUTE(JOIN) = {seating_join, CONNECTION_READY, 2},
    ROUTE(QUEUE) = {queue_join, CONNECTION_READY, 2},
    ROUTE(WATCH) = {seating_watch, CONNECTION_READY, 2},
    ROUTE(LEAVE) = {seating_leave, CONNECTION_READY, 1},
    ROUTE(MOVE) = {turns_refuse_move, CONNECTION_READY, 1},
    ROUTE(FORFEIT) = {turns_forfeit, CONNECTION_READY, 1},
    ROUTE(AUTOPILOT) = {turns_autopilot, CONNECTION_READY, 2},
    ROUTE(CHAT) = {chat_say, CONNECTION_READY, 1},
    ROUTE(GET_LOBBY) = {lobby_list, CONNECTION_READY, 4},
    ROUTE(GET_VIEWS) = {lookups_views, CONNECTION_READY, 4},
    ROUTE(GET_RECORD) = {lookups_record, CONNECTION_READY, 1},
    ROUTE(GET_HISTORY) = {lookups_history, CONNECTION_READY, 4},
    ROUTE(GET_RATINGS) = {lookups_ratings, CONNECTION_READY, 4},
    ROUTE(PING) = {answer_ping, CONNECTION_READY, 1},
    ROUTE(PONG) = {ignore, CONNECTION_READY, 1},
};

static bool is_within_rate(Connection *connection) {
    const Server *server = connection->server;
    int rate = server->options.limits.messages_per_second;
    double left =
        allowance_left(&connection->messages, rate, MESSAGE_BURST_SECONDS, server->now_ms);
    connection->messages.spent++;
    if (left >= 1)
        return true;
    if (left < -(double)rate * MESSAGE_BURST_SECONDS)
        connection_close(connection, REFUSAL(TOO_FAST),
                         "It kept sending more than %d messages a second.", rate);
    else
        connection_refuse(connection, REFUSAL(TOO_FAST), NULL,
                          "Too many messages: the limit is %d a second.", rate);
    return false;
}

static void route_message(Connection *connection, const Parlor__ClientMessage *message) {
    const Route *route = &routes[message->body_case];
    bool logging_in = connection->state != CONNECTION_READY;
    bool is_heartbeat = route->handle == answer_ping || route->handle == ignore;
    if (route->handle && (route->state == connection->state || is_heartbeat)) {
        uint64_t queued = connection->server->counters.bytes_queued;
        route->handle(connection, message);
        queued = connection->server->counters.bytes_queued - queued;
        connection->messages.spent += route->cost - 1 + (double)queued / OUTPUT_BYTES_PER_MESSAGE;
    } else if (logging_in) {
        connection_close(connection, REFUSAL(BAD_REQUEST),
                         "A connection starts with Hello and then Login.");
    } else {
        connection_refuse(connection, REFUSAL(BAD_REQUEST), NULL,
                          route->handle ? "You are logged in already."
                                        : "This server does not know that message.");
    }
}

// A move that is due is never limited. It even earns a message, so that a bot can play short
// matches as fast as it likes.
static bool take_due_move(Connection *connection, const Parlor__Move *move) {
    if (!turns_take_move(connection, move))
        return false;
    connection->messages.spent = MAX(connection->messages.spent - 1, 0);
    return true;
}

static bool take_short_move(Connection *connection, const Frame *frame) {
    ShortMove read;
    return turn_frames_read_move(frame, &read) &&
           take_due_move(connection, &(Parlor__Move){.match = read.match,
                                                     .seat = read.seat,
                                                     .turn = read.turn,
                                                     .move = read.move});
}

void dispatch_frame(Connection *connection, const Frame *frame) {
    Server *server = connection->server;
    server->counters.messages++;
    scratch_reset(server->scratch);
    if (take_short_move(connection, frame))
        return;
    const Parlor__ClientMessage *message = (const Parlor__ClientMessage *)scratch_unpack(
        server->scratch, &parlor__client_message__descriptor, frame->message, frame->message_size,
        frame->message_size + DECODING_BUDGET_BYTES);
    if (!message) {
        connection_close(connection, REFUSAL(BAD_FRAME),
                         "A frame is malformed: it is not a Parlor ClientMessage.");
        return;
    }
    server->request = message->request;
    bool is_move = message->body_case == PARLOR__CLIENT_MESSAGE__BODY_MOVE;
    if (!(is_move && take_due_move(connection, message->move)) && is_within_rate(connection))
        route_message(connection, message);
    server->request = 0;
}
