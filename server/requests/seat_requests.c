#include "server/requests/seat_requests.h"

#include "common/base/text.h"
#include "server/lobby/match_search.h"
#include "server/match/match_messages.h"
#include "server/match/rating_rules.h"
#include "server/match/turns.h"

// The match in which this connection speaks for that seat, or NULL after a refusal.
static Match *find_own_seat(MatchIndex *matches, Client *client, const char *code, uint32_t seat) {
    Match *match = match_search(matches, client, code);
    if (!match)
        return NULL;
    SeatSet own = match_is_unfinished(match) ? match_seats_held_by(match, client)
                                             : match_seats_owned_by(match, client->player);
    if (seat < MAX_SEATS && own & SEAT_BIT(seat))
        return match;
    connection_refuse(client->connection, REFUSAL(NOT_YOUR_SEAT), match->code,
                      "Seat %u of match %s is not yours.", seat, match->code);
    return NULL;
}

static char *explain_wrong_turn(const Match *match, int seat, uint32_t turn) {
    if (!match->play)
        return g_strdup("The match has not started.");
    uint32_t present = play_turn(match->play, seat);
    Fault fault = play_fault(match->play, seat);
    if (fault)
        return g_strdup_printf("The move is too late: this seat is out (%s).", fault_name(fault));
    if (play_is_over(match->play))
        return g_strdup("The move is too late: the match is over.");
    if (turn < present)
        return g_strdup_printf("The move is too late: it is for turn %u, and this is turn %u.",
                               turn, present);
    if (turn > present)
        return g_strdup_printf("It is not your turn yet: the move is for turn %u.", turn);
    return g_strdup_printf("Turn %u is decided for this seat: a move cannot be changed.", turn);
}

// A person may try again; a bot is out.
static void refuse_illegal(MatchIndex *matches, Client *client, Match *match, int seat,
                           const char *move) {
    const char *why = "";
    play_read_move(match->play, seat, move, &why);
    g_autofree char *shown = text_plain(move, MAX_MOVE_BYTES);
    g_autofree char *refusal = g_strdup_printf("'%s' is not a legal move. %s", shown, why);
    connection_refuse(client->connection, REFUSAL(ILLEGAL_MOVE), match->code, "%s", refusal);
    if (match->seats[seat].bot)
        turns_put_out(matches, match, seat, FAULT_ILLEGAL, refusal);
}

void seat_requests_move(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message) {
    Parlor__Move move = *message->move;
    Match *match = find_own_seat(matches, client, move.match, move.seat);
    if (!match)
        return;
    int seat = (int)move.seat;
    move.match = match->code;
    if (turns_take_move(matches, client, &move))
        return; // only the code's spelling was off
    if (turns_is_due(match, seat, move.turn)) {
        refuse_illegal(matches, client, match, seat, move.move);
    } else if (match->play && play_is_repeat(match->play, seat, move.turn, move.move)) {
        Parlor__Moved moved = PARLOR__MOVED__INIT;
        moved.match = match->code;
        moved.seat = move.seat;
        moved.turn = move.turn;
        connection_answer(client->connection, &moved.base);
    } else {
        g_autofree char *why = explain_wrong_turn(match, seat, move.turn);
        connection_refuse(client->connection, REFUSAL(WRONG_TURN), match->code, "%s", why);
    }
}

void seat_requests_steer(MatchIndex *matches, Client *client,
                         const Parlor__ClientMessage *message) {
    const Parlor__Steer *steer = message->steer;
    Match *match = find_own_seat(matches, client, steer->match, steer->seat);
    int seat = (int)steer->seat;
    if (!match)
        return;
    if (!match->play || !(play_in_play(match->play) & SEAT_BIT(seat))) {
        connection_refuse(client->connection, REFUSAL(WRONG_TURN), match->code,
                          "This seat is not in play.");
        return;
    }
    if (!match->tick_ms) {
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), match->code,
                          "This match has no ticks to steer by: send a Move for each turn.");
        return;
    }
    const char *why = NULL;
    Move move = play_read_move(match->play, seat, steer->move, &why);
    if (move == MOVE_REFUSED)
        refuse_illegal(matches, client, match, seat, steer->move);
    else if (move == MOVE_RESIGN)
        turns_put_out(matches, match, seat, FAULT_RESIGNED, NULL);
    else
        turns_steer(match, seat, move, steer->once);
}

void seat_requests_forfeit(MatchIndex *matches, Client *client,
                           const Parlor__ClientMessage *message) {
    const Parlor__Forfeit *forfeit = message->forfeit;
    Match *match = find_own_seat(matches, client, forfeit->match, forfeit->seat);
    Fault fault = *forfeit->fault ? fault_from_name(forfeit->fault) : FAULT_RESIGNED;
    if (!match)
        return;
    if (fault == FAULT_NONE || fault == FAULT_LEFT)
        connection_refuse(client->connection, REFUSAL(BAD_REQUEST), match->code,
                          "A forfeit's cause is resigned, crashed, illegal or timeout.");
    else if (!match->play)
        connection_refuse(client->connection, REFUSAL(WRONG_TURN), match->code,
                          "The match has not started.");
    else
        turns_put_out(matches, match, (int)forfeit->seat, fault, forfeit->detail);
}

void seat_requests_autopilot(MatchIndex *matches, Client *client,
                             const Parlor__ClientMessage *message) {
    const Parlor__Autopilot *autopilot = message->autopilot;
    Match *match = find_own_seat(matches, client, autopilot->match, autopilot->seat);
    if (!match || !match_is_unfinished(match))
        return;
    match->seats[autopilot->seat].autopilot = autopilot->on;
    match->seats[autopilot->seat].piloted |= autopilot->on;
    if (autopilot->on || autopilot->hint)
        rating_rules_note_help(match, (int)autopilot->seat);
    match_index_note_seats(matches, match);
    match_messages_send_table(matches, match, client);
}
