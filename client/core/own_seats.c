#include "client/core/own_seats.h"

struct OwnSeats {
    Link *link;
    const MatchModel *match;
    SeatSet held; // those with a session
    SeatSession *sessions[MAX_SEATS];
};

static void add_sessions(OwnSeats *seats) {
    FOR_EACH_SEAT (seat, seats->match->mine & ~seats->held)
        seats->sessions[seat] = seat_session_new(seats->link, seats->match->table, seat);
    seats->held |= seats->match->mine;
}

OwnSeats *own_seats_new(Link *link, const MatchModel *match) {
    OwnSeats *seats = g_new(OwnSeats, 1);
    *seats = (OwnSeats){.link = link, .match = match};
    add_sessions(seats);
    return seats;
}

void own_seats_free(OwnSeats *seats) {
    if (!seats)
        return;
    FOR_EACH_SEAT (seat, seats->held)
        seat_session_free(seats->sessions[seat]);
    g_free(seats);
}

SeatReply own_seats_take(OwnSeats *seats, const ServerMessage *message, int *seat) {
    add_sessions(seats);
    FOR_EACH_SEAT (own, seats->match->mine) {
        SeatReply reply = seat_session_take(seats->sessions[own], message);
        if (reply != SEAT_NO_REPLY) {
            if (seat)
                *seat = own;
            return reply;
        }
    }
    return SEAT_NO_REPLY;
}

void own_seats_reconnected(OwnSeats *seats, Link *link) {
    seats->link = link;
    FOR_EACH_SEAT (seat, seats->held)
        seat_session_reconnected(seats->sessions[seat], link);
}

SeatSession *own_seats_session(const OwnSeats *seats, int seat) {
    return seats->sessions[seat];
}

void own_seats_move(OwnSeats *seats, int seat, const char *move) {
    uint32_t turn = seat_session_open_turn(seats->sessions[seat]);
    if (turn)
        seat_session_move(seats->sessions[seat], turn, move);
}

static SeatSet awaited(const OwnSeats *seats) {
    return seats->held & seats->match->mine & seats->match->waiting;
}

SeatSet own_seats_due(const OwnSeats *seats) {
    SeatSet due = 0;
    uint32_t earliest = UINT32_MAX;
    if (!match_model_is_settled(seats->match))
        return 0;
    FOR_EACH_SEAT (seat, awaited(seats)) {
        // The model drops a State that it cannot show, and then there is nothing to choose from.
        const Parlor__State *shown = match_model_state(seats->match, seat);
        uint32_t turn = seat_session_open_turn(seats->sessions[seat]);
        if (shown->n_legal == 0 || turn == 0 || turn > earliest)
            continue;
        due = (turn == earliest ? due : 0) | SEAT_BIT(seat);
        earliest = turn;
    }
    return due;
}

bool own_seats_await_server(const OwnSeats *seats) {
    FOR_EACH_SEAT (seat, awaited(seats))
        if (seat_session_has_answered(seats->sessions[seat]))
            return true;
    return false;
}
