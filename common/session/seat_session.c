#include "common/session/seat_session.h"

struct SeatSession {
    Link *link;
    char *match;
    int seat;
    bool is_bot;
    CatchUp *catch_up;    // NULL unless somebody follows the turns
    uint32_t step;        // of the latest State
    bool has_reconnected; // since that State
    RewindHandler *rewind;
    StateHandler *follower;
    void *context;
    uint32_t due_turn; // 0 when no move is due, or that is not known

    uint32_t move_turn; // 0 with no move
    char move[MAX_MOVE_BYTES + 1];
    uint32_t move_request;
    char heading[MAX_MOVE_BYTES + 1];

    Fault fault;
    char *detail;
    bool move_was_sent, heading_was_sent, forfeit_was_sent; // since the link last came up
};

SeatSession *seat_session_new(Link *link, const Parlor__Table *table, int seat) {
    SeatSession *session = g_new(SeatSession, 1);
    *session = (SeatSession){.link = link,
                             .match = g_strdup(table->match),
                             .seat = seat,
                             .is_bot = table->seats[seat]->bot};
    return session;
}

void seat_session_free(SeatSession *session) {
    if (!session)
        return;
    catch_up_free(session->catch_up);
    g_free(session->match);
    g_free(session->detail);
    g_free(session);
}

// A request number tells which seat may try again. A bot may not, and the server reads a move
// faster without one.
static void send_move(SeatSession *session) {
    Parlor__Move move = PARLOR__MOVE__INIT;
    move.match = session->match;
    move.seat = (uint32_t)session->seat;
    move.turn = session->move_turn;
    move.move = session->move;
    if (session->is_bot)
        link_send(session->link, &move.base);
    else
        session->move_request = link_request(session->link, &move.base);
    session->move_was_sent = true;
}

static void send_steer(SeatSession *session, const char *move, bool once) {
    Parlor__Steer steer = PARLOR__STEER__INIT;
    steer.match = session->match;
    steer.seat = (uint32_t)session->seat;
    steer.move = (char *)move;
    steer.once = once;
    session->move_request = link_request(session->link, &steer.base);
    session->heading_was_sent = true;
}

static void send_forfeit(SeatSession *session) {
    Parlor__Forfeit forfeit = PARLOR__FORFEIT__INIT;
    forfeit.match = session->match;
    forfeit.seat = (uint32_t)session->seat;
    forfeit.fault = (char *)fault_name(session->fault);
    forfeit.detail = session->detail;
    link_send(session->link, &forfeit.base);
    session->forfeit_was_sent = true;
}

static bool has_due_move(const SeatSession *session) {
    return session->due_turn && session->move_turn == session->due_turn;
}

static void send_what_is_due(SeatSession *session) {
    if (has_due_move(session) && !session->move_was_sent)
        send_move(session);
    if (*session->heading && session->due_turn && !session->heading_was_sent)
        send_steer(session, session->heading, false);
    if (session->fault && !session->forfeit_was_sent &&
        (session->fault == FAULT_RESIGNED || (session->due_turn && !has_due_move(session))))
        send_forfeit(session);
}

// After a power cut the server may be at an earlier turn, or the others may have brought it to our
// turn by other moves. A move in another spelling looks like that too, which does no harm.
static bool was_rewound(const SeatSession *session, const Parlor__State *state) {
    bool is_legal = state->n_legal == 0 || state->turn != session->move_turn;
    for (size_t i = 0; i < state->n_legal && !is_legal; i++)
        is_legal = g_ascii_strcasecmp(state->legal[i], session->move) == 0;
    return state->step < session->step || (!is_legal && session->is_bot);
}

static void start_over(SeatSession *session) {
    session->move_turn = 0;
    if (!session->catch_up || session->fault)
        return;
    seat_session_follow(session, session->follower, session->rewind, session->context, NULL);
    session->rewind(session->context);
}

void seat_session_take_state(SeatSession *session, const Parlor__State *state) {
    if (session->has_reconnected && was_rewound(session, state))
        start_over(session);
    session->has_reconnected = false;
    session->step = state->step;
    session->due_turn = state->n_legal > 0 ? state->turn : 0;
    send_what_is_due(session);
    if (session->catch_up && !session->fault)
        catch_up_take_state(session->catch_up, state);
}

static SeatReply take_error(SeatSession *session, uint32_t request, const Parlor__Error *error) {
    bool is_this_match = g_str_equal(error->match, session->match);
    // By the time that this comes, the next turn's move may have gone out under a new number.
    if (is_this_match && error->code == PARLOR__ERROR__CODE__WRONG_TURN)
        return SEAT_MOVE_LATE;
    if (session->is_bot)
        return is_this_match && error->code == PARLOR__ERROR__CODE__ILLEGAL_MOVE ? SEAT_MOVE_REFUSED
                                                                                 : SEAT_NO_REPLY;
    if (!request || request != session->move_request)
        return SEAT_NO_REPLY;
    session->move_turn = session->move_request = 0;
    *session->heading = '\0';
    return SEAT_MOVE_REFUSED;
}

SeatReply seat_session_take(SeatSession *session, const Parlor__ServerMessage *message) {
    if (session->catch_up && catch_up_take_reply(session->catch_up, message))
        return SEAT_PAST_TURNS;
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_ERROR)
        return take_error(session, message->request, message->error);
    if (message->body_case == PARLOR__SERVER_MESSAGE__BODY_STATE &&
        message->state->seat == session->seat && g_str_equal(message->state->match, session->match))
        seat_session_take_state(session, message->state);
    return SEAT_NO_REPLY;
}

void seat_session_reconnected(SeatSession *session, Link *link) {
    session->link = link;
    session->has_reconnected = true;
    session->due_turn = 0; // until the State comes again
    session->move_request = 0;
    session->move_was_sent = session->heading_was_sent = session->forfeit_was_sent = false;
    if (session->catch_up)
        catch_up_reconnected(session->catch_up, link);
}

void seat_session_follow(SeatSession *session, StateHandler *handler, RewindHandler *rewind,
                         void *context, const Parlor__State *latest) {
    session->follower = handler;
    session->rewind = rewind;
    session->context = context;
    CatchUpOptions options = {
        .match = session->match, .seat = session->seat, .handler = handler, .context = context};
    catch_up_free(session->catch_up);
    session->catch_up = catch_up_new(session->link, &options);
    if (latest)
        catch_up_take_state(session->catch_up, latest);
}

void seat_session_unfollow(SeatSession *session) {
    g_clear_pointer(&session->catch_up, catch_up_free);
}

void seat_session_move(SeatSession *session, uint32_t turn, const char *move) {
    if (turn < session->due_turn || turn == session->move_turn)
        return;
    session->move_turn = turn;
    session->move_was_sent = false;
    *session->heading = '\0';
    g_strlcpy(session->move, move, sizeof session->move);
    send_what_is_due(session);
}

void seat_session_steer(SeatSession *session, const char *move, bool once) {
    g_strlcpy(session->heading, once ? "" : move, sizeof session->heading);
    send_steer(session, move, once);
}

const char *seat_session_heading(const SeatSession *session) {
    return session->heading;
}

void seat_session_forfeit(SeatSession *session, Fault fault, const char *detail) {
    if (session->fault)
        return;
    session->fault = fault;
    session->detail = g_strdup(detail);
    send_what_is_due(session);
}

uint32_t seat_session_open_turn(const SeatSession *session) {
    return seat_session_has_answered(session) ? 0 : session->due_turn;
}

bool seat_session_has_answered(const SeatSession *session) {
    return has_due_move(session) || (session->due_turn && session->fault);
}
