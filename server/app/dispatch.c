#include "server/app/dispatch.h"

#include "common/net/turn_frames.h"
#include "common/tls/tls_session.h"
#include "server/lobby/lobby.h"
#include "server/lobby/match_creation.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/seating.h"
#include "server/match/turns.h"
#include "server/requests/chat.h"
#include "server/requests/history_requests.h"
#include "server/requests/seat_requests.h"
#include "server/requests/table_actions.h"
#include "server/room/host_actions.h"
#include "server/tournament/heats.h"
#include "server/tournament/tournament_requests.h"
#include "server/tournament/tournament_search.h"

// A route has one handler, of the kind that its layer takes.
typedef struct {
    ClientState state; // the one that allows it
    int cost;          // in messages, by the work that it can cause
    void (*handshake)(const Handshake *, Client *, const Parlor__ClientMessage *);
    void (*room)(Room *, Client *, const Parlor__ClientMessage *);
    void (*matches)(MatchIndex *, Client *, const Parlor__ClientMessage *);
    TournamentRequestHandler *tournaments;
} MessageRoute;

// One code leads to a match or a tournament.
static void join(TournamentIndex *tournaments, Client *client,
                 const Parlor__ClientMessage *message) {
    if (message->join->resume ||
        !tournament_search_redirect(tournaments, client, message->join->match))
        seating_join(tournaments->matches, client, message);
}

static void watch(TournamentIndex *tournaments, Client *client,
                  const Parlor__ClientMessage *message) {
    if (!tournament_search_redirect(tournaments, client, message->watch->match))
        seating_watch(tournaments->matches, client, message);
}

static void create(TournamentIndex *tournaments, Client *client,
                   const Parlor__ClientMessage *message) {
    if (*message->create->tournament)
        heats_create_match(tournaments, client, message);
    else
        match_creation_create(tournaments->matches, client, message);
}

#define ROUTE(name) [PARLOR__CLIENT_MESSAGE__BODY_##name]

static const MessageRoute routes[] = {
    ROUTE(HELLO) = {CLIENT_NEW, 1, .handshake = handshake_hello},
    ROUTE(LOGIN) = {CLIENT_GREETED, 1, .handshake = handshake_login},
    ROUTE(ENROL) = {CLIENT_LOGGED_IN, 10, .handshake = handshake_enrol},
    ROUTE(CREATE) = {CLIENT_LOGGED_IN, 2, .tournaments = create},
    ROUTE(JOIN) = {CLIENT_LOGGED_IN, 2, .tournaments = join},
    ROUTE(QUEUE) = {CLIENT_LOGGED_IN, 2, .matches = matchmaking_join},
    ROUTE(WATCH) = {CLIENT_LOGGED_IN, 2, .tournaments = watch},
    ROUTE(LEAVE) = {CLIENT_LOGGED_IN, 1, .matches = seating_leave},
    ROUTE(MOVE) = {CLIENT_LOGGED_IN, 1, .matches = seat_requests_move},
    ROUTE(STEER) = {CLIENT_LOGGED_IN, 1, .matches = seat_requests_steer},
    ROUTE(FORFEIT) = {CLIENT_LOGGED_IN, 1, .matches = seat_requests_forfeit},
    ROUTE(AUTOPILOT) = {CLIENT_LOGGED_IN, 2, .matches = seat_requests_autopilot},
    ROUTE(CHAT) = {CLIENT_LOGGED_IN, 1, .room = chat_say},
    ROUTE(TABLE_ACTION) = {CLIENT_LOGGED_IN, 2, .matches = table_actions_answer},
    ROUTE(GET_ROOM) = {CLIENT_LOGGED_IN, 20, .room = room_answer_get},
    ROUTE(IGNORE) = {CLIENT_LOGGED_IN, 20, .room = room_answer_ignore},
    ROUTE(HOST_ACTION) = {CLIENT_LOGGED_IN, 20, .room = host_actions_answer},
    ROUTE(GET_LOBBY) = {CLIENT_LOGGED_IN, 4, .matches = lobby_send_page},
    ROUTE(GET_VIEWS) = {CLIENT_LOGGED_IN, 4, .matches = history_requests_views},
    ROUTE(GET_RECORD) = {CLIENT_LOGGED_IN, 1, .matches = history_requests_record},
    ROUTE(GET_HISTORY) = {CLIENT_LOGGED_IN, 4, .matches = history_requests_history},
    ROUTE(GET_RATINGS) = {CLIENT_LOGGED_IN, 4, .matches = history_requests_ratings},
    ROUTE(CREATE_TOURNAMENT) = {CLIENT_LOGGED_IN, 100, .tournaments = tournament_requests_create},
    ROUTE(ENTER_TOURNAMENT) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_requests_enter},
    ROUTE(WATCH_TOURNAMENT) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_requests_watch},
    ROUTE(GET_TOURNAMENT) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_requests_get},
    ROUTE(LEAVE_TOURNAMENT) = {CLIENT_LOGGED_IN, 2, .tournaments = tournament_requests_leave},
    ROUTE(START_TOURNAMENT) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_requests_start},
    ROUTE(END_TOURNAMENT) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_requests_end},
    ROUTE(PLAN_HEAT) = {CLIENT_LOGGED_IN, 4, .tournaments = heats_plan},
    ROUTE(GET_TOURNAMENTS) = {CLIENT_LOGGED_IN, 10, .tournaments = tournament_search_list},
};

static bool is_within_rate(Client *client) {
    const ServerContext *context = client->context;
    int rate = context->options.limits.messages_per_second;
    double left = token_bucket_left(&client->messages, (TokenRate){rate, MESSAGE_BURST_SECONDS},
                                    context->now_ms);
    client_charge(client, 1);
    if (left >= 1)
        return true;
    if (left < -(double)rate * MESSAGE_BURST_SECONDS)
        connection_close(client->connection, REFUSAL(TOO_FAST),
                         "It kept sending more than %d messages a second.", rate);
    else
        connection_refuse(client->connection, REFUSAL(TOO_FAST), NULL,
                          "Too many messages: the limit is %d a second.", rate);
    return false;
}

static void call_handler(const Dispatcher *dispatcher, const MessageRoute *route, Client *client,
                         const Parlor__ClientMessage *message) {
    if (route->room)
        route->room(dispatcher->room, client, message);
    else if (route->matches)
        route->matches(dispatcher->matches, client, message);
    else if (route->tournaments)
        route->tournaments(dispatcher->tournaments, client, message);
    else
        route->handshake(&dispatcher->handshake, client, message);
    bool has_just_logged_in = route->state == CLIENT_GREETED && client->state == CLIENT_LOGGED_IN;
    if (has_just_logged_in && client->player->registered)
        connection_hold_output(client->connection); // the account may be a moment old
    if (has_just_logged_in && message->login->resume) {
        connection_set_request(client->connection, 0); // the Welcome was the answer
        seating_resume_all(dispatcher->matches, client);
    }
}

static void route_message(const Dispatcher *dispatcher, Client *client,
                          const Parlor__ClientMessage *message) {
    size_t kind = message->body_case;
    const MessageRoute *route =
        kind < G_N_ELEMENTS(routes) && routes[kind].cost ? &routes[kind] : NULL;
    if (route && route->state == client->state) {
        uint64_t queued = client->context->counters.bytes_queued;
        call_handler(dispatcher, route, client, message);
        queued = client->context->counters.bytes_queued - queued;
        client_charge(client, route->cost - 1 + (double)queued / OUTPUT_BYTES_PER_MESSAGE);
    } else if (client->state != CLIENT_LOGGED_IN) {
        connection_close(client->connection, REFUSAL(BAD_REQUEST),
                         "A connection starts with Hello and then Login.");
    } else {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), NULL,
                          route ? "You are logged in already."
                                : "This server does not know that message.");
    }
}

// Heartbeats are allowed in every state.
static void handle_message(const Dispatcher *dispatcher, Client *client,
                           const Parlor__ClientMessage *message) {
    if (message->body_case == PARLOR__CLIENT_MESSAGE__BODY_PING)
        connection_answer(client->connection, &((Parlor__Pong)PARLOR__PONG__INIT).base);
    else if (message->body_case != PARLOR__CLIENT_MESSAGE__BODY_PONG)
        route_message(dispatcher, client, message);
}

// A move that is due is never limited. It even earns a message, so that a bot can play short
// matches as fast as it likes.
static bool take_due_move(MatchIndex *matches, Client *client, const Parlor__Move *move) {
    if (!turns_take_move(matches, client, move))
        return false;
    client_charge(client, -1);
    return true;
}

static bool take_short_move(MatchIndex *matches, Client *client, const Frame *frame) {
    ShortMove read;
    return turn_frames_read_move(frame, &read) && take_due_move(matches, client,
                                                                &(Parlor__Move){.match = read.match,
                                                                                .seat = read.seat,
                                                                                .turn = read.turn,
                                                                                .move = read.move});
}

static bool begins_as_tls(const Frame *frame) {
    return frame->message_size == (size_t)TLS_FIRST_BYTES[0] &&
           frame->message[0] == TLS_FIRST_BYTES[1];
}

void dispatch_frame(const Dispatcher *dispatcher, Client *client, const Frame *frame) {
    MatchIndex *matches = dispatcher->matches;
    ServerContext *context = client->context;
    context->counters.messages++;
    scratch_reset(context->scratch);
    if (take_short_move(matches, client, frame))
        return;
    const Parlor__ClientMessage *message = (const Parlor__ClientMessage *)scratch_unpack(
        context->scratch, &parlor__client_message__descriptor, frame->message, frame->message_size,
        frame->message_size + DECODING_BUDGET_BYTES);
    if (!message) {
        connection_close(client->connection, REFUSAL(BAD_FRAME),
                         begins_as_tls(frame)
                             ? "The client wants encryption, but this server has --no-tls. Leave "
                               "it out here, or give it there too."
                             : "A frame is malformed: it is not a Parlor ClientMessage.");
        return;
    }
    connection_set_request(client->connection, message->request);
    bool is_move = message->body_case == PARLOR__CLIENT_MESSAGE__BODY_MOVE;
    if (!(is_move && take_due_move(matches, client, message->move)) && is_within_rate(client))
        handle_message(dispatcher, client, message);
    connection_set_request(client->connection, 0);
}
