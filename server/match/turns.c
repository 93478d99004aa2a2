#include "server/match/turns.h"

#include <time.h>

#include "common/base/text.h"
#include "server/lobby/matchmaking.h"
#include "server/lobby/seating.h"
#include "server/match/match_clock.h"
#include "server/match/match_index.h"
#include "server/match/match_messages.h"

// A text setting, such as the list to reverse, lets the creator choose the deal as a seed does.
static bool has_chosen_deal(const Match *match) {
    const Setting *entry;
    for (int i = 0; (entry = settings_entry(match_game(match), i)); i++)
        if (entry->kind == SETTING_TEXT && entry->help &&
            settings_is_given(match->settings, entry->key))
            return true;
    return match->seed_chosen;
}

static bool can_be_rated(const Match *match) {
    for (int i = 0; i < match->seat_count; i++) {
        const Seat *seat = &match->seats[i];
        if (!seat->player->registered || seat->autopilot ||
            match_seats_owned_by(match, seat->player) != SEAT_BIT(i))
            return false;
    }
    return match->seat_count > 1 && !match->holders_keep_time && !has_chosen_deal(match);
}

static void log_match(const Match *match, const char *event) {
    if (match->server->options.quiet)
        return;
    Parlor__Outcome **outcomes = match_outcomes(match);
    g_autoptr(GString) seats = g_string_new("");
    for (int i = 0; i < match->seat_count; i++) {
        g_string_append_printf(seats, "%s%s", i ? ", " : "", outcomes[i]->name);
        if (match->phase == PARLOR__PHASE__OVER)
            g_string_append_printf(seats, " %.15g", outcomes[i]->score);
        if (*outcomes[i]->fault)
            g_string_append_printf(seats, " (%s)", outcomes[i]->fault);
    }
    log_line(match->server->log, "match %s of %s %s: %s", match->code, match_game(match)->name,
             event, seats->str);
}

static void finish(Match *match) {
    match->phase = PARLOR__PHASE__OVER;
    match->ended = (uint64_t)time(NULL);
    match->server->counters.matches_finished++;
    log_match(match, "ended");
    news_states(match);
    news_result(match);
    matches_close(match);
    seating_clear_table(match);
}

static void announce_turn(Match *match) {
    if (play_is_over(match->play)) {
        finish(match);
        return;
    }
    clocks_begin_turn(match);
    news_states(match);
}

static bool has_person(const Match *match) {
    for (int seat = 0; seat < match->seat_count; seat++)
        if (!match->seats[seat].bot)
            return true;
    return false;
}

void turns_start_if_full(Match *match, const Connection *asker) {
    if (match_open_seats(match)) {
        news_table(match, asker);
        return;
    }
    queue_remove(match);
    match->rated = can_be_rated(match);
    settings_use_defaults(match->settings, has_person(match));
    settings_resolve(match->settings, &match->seed, NULL); // checked when the match was made
    match->play = play_new(match->settings, match->seat_count, &match->seed);
    match->phase = PARLOR__PHASE__PLAYING;
    for (int seat = 0; seat < match->seat_count; seat++)
        match->seats[seat].bank_ms = settings_number(match->settings, "bank_ms");
    match_note_seats(match);
    log_match(match, "started");
    clocks_start(match);
    news_table(match, asker);
    announce_turn(match);
}

static void advance(Match *match) {
    play_advance(match->play);
    match_note_events(match);
    announce_turn(match);
}

void turns_tick(Match *match) {
    SeatSet missing = play_waiting(match->play);
    FOR_EACH_SEAT (seat, missing) {
        play_miss(match->play, seat);
    }
    advance(match);
}

void turns_put_out(Match *match, int seat, Fault fault, const char *detail) {
    if (!(play_in_play(match->play) & SEAT_BIT(seat)))
        return;
    play_out(match->play, seat, fault);
    if (detail && *detail)
        match->seats[seat].detail = text_plain(detail, MAX_DETAIL_CHARACTERS);
    match_note_seats(match);
    news_table(match, NULL);
    if (!play_waiting(match->play) && (!match->tick_ms || !play_in_play(match->play)))
        advance(match);
    else
        clocks_update(match);
}

static bool is_due(const Match *match, int seat, uint32_t turn) {
    return match->play && play_waiting(match->play) & SEAT_BIT(seat) &&
           play_turn(match->play, seat) == turn;
}

bool turns_take_move(Connection *connection, const Parlor__Move *move) {
    Match *match = g_hash_table_lookup(connection->server->matches, move->match);
    int seat = (int)move->seat;
    if (!match || move->seat >= (uint32_t)match->seat_count ||
        match->seats[seat].holder != connection || !is_due(match, seat, move->turn))
        return false;
    const char *why = NULL;
    Move code = play_read_move(match->play, seat, move->move, &why);
    if (code == MOVE_REFUSED)
        return false;
    connection->server->counters.moves++;
    if (code == MOVE_RESIGN) {
        turns_put_out(match, seat, FAULT_RESIGNED, NULL);
        return true;
    }
    clocks_charge(match, seat);
    play_move(match->play, seat, code);
    play_note_spelling(match->play, seat, move->move);
    match_note_events(match);
    if (match->tick_ms)
        return true;
    if (play_waiting(match->play))
        news_moved(match, seat);
    else
        advance(match);
    return true;
}

// The match in which this connection speaks for that seat, or NULL after a refusal.
static Match *find_own_seat(Connection *connection, const char *code, uint32_t seat) {
    Match *match = matches_find(connection, code);
    if (!match)
        return NULL;
    SeatSet own = match_is_unfinished(match) ? match_seats_held_by(match, connection)
                                             : match_seats_owned_by(match, connection->player);
    if (seat < MAX_SEATS && own & SEAT_BIT(seat))
        return match;
    connection_refuse(connection, REFUSAL(NOT_YOUR_SEAT), match->code,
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
static void refuse_illegal(Connection *connection, Match *match, int seat, const char *move) {
    const char *why = "";
    play_read_move(match->play, seat, move, &why);
    g_autofree char *shown = text_plain(move, MAX_MOVE_BYTES);
    g_autofree char *refusal = g_strdup_printf("'%s' is not a legal move. %s", shown, why);
    connection_refuse(connection, REFUSAL(ILLEGAL_MOVE), match->code, "%s", refusal);
    if (match->seats[seat].bot)
        turns_put_out(match, seat, FAULT_ILLEGAL, refusal);
}

void turns_refuse_move(Connection *connection, const Parlor__ClientMessage *message) {
    Parlor__Move move = *message->move;
    Match *match = find_own_seat(connection, move.match, move.seat);
    if (!match)
        return;
    int seat = (int)move.seat;
    move.match = match->code;
    if (turns_take_move(connection, &move))
        return; // only the code's spelling was off
    if (is_due(match, seat, move.turn)) {
        refuse_illegal(connection, match, seat, move.move);
    } else if (match->play && play_is_repeat(match->play, seat, move.turn, move.move)) {
        Parlor__Moved moved = PARLOR__MOVED__INIT;
        moved.match = match->code;
        moved.seat = move.seat;
        moved.turn = move.turn;
        connection_answer(connection, &moved.base);
    } else {
        g_autofree char *why = explain_wrong_turn(match, seat, move.turn);
        connection_refuse(connection, REFUSAL(WRONG_TURN), match->code, "%s", why);
    }
}

void turns_forfeit(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Forfeit *forfeit = message->forfeit;
    Match *match = find_own_seat(connection, forfeit->match, forfeit->seat);
    Fault fault = *forfeit->fault ? fault_from_name(forfeit->fault) : FAULT_RESIGNED;
    if (!match)
        return;
    if (fault == FAULT_NONE || fault == FAULT_LEFT)
        connection_refuse(connection, REFUSAL(BAD_REQUEST), match->code,
                          "A forfeit's cause is resigned, crashed, illegal or timeout.");
    else if (!match->play)
        connection_refuse(connection, REFUSAL(WRONG_TURN), match->code,
                          "The match has not started.");
    else
        turns_put_out(match, (int)forfeit->seat, fault, forfeit->detail);
}

void turns_autopilot(Connection *connection, const Parlor__ClientMessage *message) {
    const Parlor__Autopilot *autopilot = message->autopilot;
    Match *match = find_own_seat(connection, autopilot->match, autopilot->seat);
    if (!match || !match_is_unfinished(match))
        return;
    match->seats[autopilot->seat].autopilot = autopilot->on;
    match->rated &= !autopilot->on;
    match_note_seats(match);
    news_table(match, connection);
}
