#include "server/match/turns.h"

#include "common/base/text.h"
#include "server/match/lifecycle.h"
#include "server/match/match_clock.h"
#include "server/match/match_messages.h"
#include "server/match/rating_rules.h"

static void advance(MatchIndex *matches, Match *match) {
    play_advance(match->play);
    match_index_note_events(matches, match);
    lifecycle_next_turn(matches, match);
}

void turns_tick(MatchIndex *matches, Match *match) {
    SeatSet missing = play_waiting(match->play);
    FOR_EACH_SEAT (seat, missing) {
        Move move = heading_take(&match->seats[seat].heading);
        if (move == MOVE_NOT_YET)
            play_miss(match->play, seat);
        else
            play_move(match->play, seat, move);
    }
    advance(matches, match);
}

void turns_put_out(MatchIndex *matches, Match *match, int seat, Fault fault, const char *detail) {
    if (!(play_in_play(match->play) & SEAT_BIT(seat)))
        return;
    rating_rules_note_out(match, seat);
    play_out(match->play, seat, fault);
    match->seats[seat].idle = false;
    match->seats[seat].claimed_at_ms = 0;
    if (detail && *detail)
        match->seats[seat].detail = text_plain(detail, MAX_DETAIL_CHARACTERS);
    match_index_note_seats(matches, match);
    match_messages_send_table(matches, match, NULL);
    if (!play_waiting(match->play) && (!match->tick_ms || !play_in_play(match->play)))
        advance(matches, match);
    else
        match_clock_update(match);
}

void turns_abandon(MatchIndex *matches, Match *match) {
    play_abandon(match->play);
    advance(matches, match);
}

void turns_steer(Match *match, int seat, Move move, bool once) {
    Heading *heading = &match->seats[seat].heading;
    bool counts_down = match->tick_at_ms - match->context->now_ms > match->tick_ms;
    if (counts_down) // only the last choice counts
        *heading = (Heading){0};
    if (move == match_game(match)->pacing->missed_move)
        heading_stop(heading);
    else
        heading_steer(heading, move, once);
}

void turns_call_off(MatchIndex *matches, Match *match, Parlor__Unrated reason) {
    rating_rules_call_off(match, reason);
    SeatSet in_play = play_in_play(match->play);
    FOR_EACH_SEAT (seat, in_play) {
        g_free(match->seats[seat].detail);
        match->seats[seat].detail = g_strdup(match_why_called_off(match));
    }
    turns_abandon(matches, match);
}

// A seat's move ends its own idling, and may give it the right to claim against others.
static void note_activity(MatchIndex *matches, Match *match, int mover) {
    bool has_idler = false;
    for (int seat = 0; seat < match->seat_count; seat++)
        has_idler |= match->seats[seat].idle;
    match->seats[mover].idle = false;
    match->seats[mover].claimed_at_ms = 0;
    if (has_idler)
        match_messages_send_table(matches, match, NULL);
}

bool turns_is_due(const Match *match, int seat, uint32_t turn) {
    return match->play && play_waiting(match->play) & SEAT_BIT(seat) &&
           play_turn(match->play, seat) == turn;
}

bool turns_take_move(MatchIndex *matches, Client *client, const Parlor__Move *move) {
    Match *match = match_index_find(matches, move->match);
    int seat = (int)move->seat;
    if (!match || move->seat >= (uint32_t)match->seat_count ||
        match->seats[seat].client != client || !turns_is_due(match, seat, move->turn))
        return false;
    const char *why = NULL;
    Move code = play_read_move(match->play, seat, move->move, &why);
    if (code == MOVE_REFUSED)
        return false;
    client->context->counters.moves++;
    if (code == MOVE_RESIGN) {
        turns_put_out(matches, match, seat, FAULT_RESIGNED, NULL);
        return true;
    }
    if (match_clock_charge(match, seat))
        match_index_note_seats(matches, match);
    play_move(match->play, seat, code);
    play_note_spelling(match->play, seat, move->move);
    match_index_note_events(matches, match);
    if (match->minds_idlers)
        note_activity(matches, match, seat);
    if (match->tick_ms) {
        match->seats[seat].heading = (Heading){0};
        return true;
    }
    if (!play_can_advance(match->play))
        match_messages_send_moved(match, seat);
    else if (!match_clock_hold_turn(match))
        advance(matches, match);
    return true;
}
