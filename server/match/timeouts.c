#include "server/match/timeouts.h"

#include "server/match/lifecycle.h"
#include "server/match/match_clock.h"
#include "server/match/match_messages.h"
#include "server/match/turns.h"

static void expire_idler(MatchIndex *matches, Match *match, int seat) {
    if (match->seats[seat].claimed_at_ms) {
        turns_put_out(matches, match, seat, FAULT_TIMEOUT, "No move came, even after a warning.");
        return;
    }
    match->seats[seat].idle = true;
    match_messages_send_table(matches, match, NULL);
}

static void expire_seat(MatchIndex *matches, Match *match, int seat) {
    int64_t now = match->context->now_ms;
    if (match_is_deserted(match)) {
        if (match_clock_grace_deadline(match, seat) <= now)
            turns_abandon(matches, match);
        else
            match_clock_seat_lost(match); // the last who was here may just have been put out
    } else if (match_clock_move_deadline(match, seat) <= now) {
        g_autofree char *detail = g_strdup_printf(
            "No move came for turn %u within %d ms and the %d ms left in its bank.",
            play_turn(match->play, seat), match->move_ms, match->seats[seat].bank_ms);
        turns_put_out(matches, match, seat, FAULT_TIMEOUT, detail);
    } else if (match_clock_grace_deadline(match, seat) <= now && match->play) {
        turns_put_out(matches, match, seat, FAULT_LEFT,
                      "The connection was lost and did not come back.");
    } else if (match_clock_grace_deadline(match, seat) <= now) {
        lifecycle_vacate(matches, match, SEAT_BIT(seat));
    } else if (match_clock_idle_deadline(match, seat) <= now) {
        expire_idler(matches, match, seat);
    }
}

static void enforce(MatchIndex *matches, Match *match) {
    server_context_refresh(match->context);
    int64_t now = match->context->now_ms;
    for (int seat = 0; seat < match->seat_count && match_is_unfinished(match); seat++)
        expire_seat(matches, match, seat);
    if (match_is_unfinished(match) && match_clock_invitation_deadline(match) <= now)
        lifecycle_go_on_without(matches, match, match_kept_seats(match, NULL), "did not answer");
    if (match_is_unfinished(match) && match_clock_cancel_deadline(match) <= now)
        lifecycle_cancel(matches, match);
    if (match_is_unfinished(match) && match_clock_tick_deadline(match) <= now)
        turns_tick(matches, match);
    match_clock_update(match);
}

void timeouts_enforce_all(MatchIndex *matches) {
    for (Match *match; (match = alarms_take_rung(match_index_alarms(matches)));)
        enforce(matches, match);
}
