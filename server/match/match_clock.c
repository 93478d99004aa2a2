#include "server/match/match_clock.h"

#include "common/base/clock.h"
#include "server/lobby/seating.h"
#include "server/match/turns.h"

static const int64_t never = INT64_MAX;

// The seats that the match would miss: all before the start, then those still in play.
static SeatSet needed_seats(const Match *match) {
    return match->play ? play_in_play(match->play)
                       : ~match_open_seats(match) & (SEAT_BIT(match->seat_count) - 1);
}

static int64_t move_deadline(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    bool runs = match->has_clock && !seat->excused && play_waiting(match->play) & SEAT_BIT(index);
    return runs ? seat->asked_at_ms + match->move_ms + seat->bank_ms : never;
}

static int64_t grace_deadline(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    if (seat->holder || !(needed_seats(match) & SEAT_BIT(index)))
        return never;
    return seat->away_since_ms + match->server->options.limits.grace_ms;
}

// After a restart, ticks wait until every seat is back or out.
static int64_t tick_deadline(const Match *match) {
    if (!match->tick_ms)
        return never;
    SeatSet needed = needed_seats(match);
    FOR_EACH_SEAT (seat, needed) {
        if (match->seats[seat].excused)
            return never;
    }
    return match->tick_at_ms;
}

static int64_t cancel_deadline(const Match *match) {
    if (match->play || match_is_wanted(match))
        return never;
    return match->unwanted_since_ms + match->server->options.limits.grace_ms;
}

static void expire_seat(Match *match, int seat) {
    int64_t now = match->server->now_ms;
    if (move_deadline(match, seat) <= now) {
        g_autofree char *detail = g_strdup_printf(
            "No move came for turn %u within %d ms and the %d ms left in its bank.",
            play_turn(match->play, seat), match->move_ms, match->seats[seat].bank_ms);
        turns_put_out(match, seat, FAULT_TIMEOUT, detail);
    } else if (grace_deadline(match, seat) <= now && match->play) {
        turns_put_out(match, seat, FAULT_LEFT, "It stayed disconnected past the grace time.");
    } else if (grace_deadline(match, seat) <= now) {
        seating_vacate(match, SEAT_BIT(seat));
    }
}

static void on_timer(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *data) {
    Match *match = data;
    match->timer_at_ms = 0;
    if (match->server->paused_at_ms)
        return;
    server_wake(match->server);
    for (int seat = 0; seat < match->seat_count && match_is_unfinished(match); seat++)
        expire_seat(match, seat);
    if (match_is_unfinished(match) && cancel_deadline(match) <= match->server->now_ms)
        seating_cancel(match);
    if (match_is_unfinished(match) && tick_deadline(match) <= match->server->now_ms)
        turns_tick(match);
    clocks_update(match);
}

void clocks_update(Match *match) {
    if (!match_is_unfinished(match))
        return;
    int64_t next = MIN(tick_deadline(match), cancel_deadline(match));
    for (int seat = 0; seat < match->seat_count; seat++) {
        int64_t move = move_deadline(match, seat), grace = grace_deadline(match, seat);
        next = MIN(next, MIN(move, grace));
    }
    // A timer that is too early is left alone, which saves moving it on every turn.
    if (next == never || (match->timer_at_ms && match->timer_at_ms <= next))
        return;
    if (!match->timer)
        match->timer = evtimer_new(match->server->loop, on_timer, match);
    match->timer_at_ms = next;
    clock_arm(match->timer, next - match->server->now_ms);
}

void clocks_start(Match *match) {
    match->move_ms = settings_number(match->settings, "move_ms");
    match->tick_ms = settings_number(match->settings, "tick_ms");
    match->has_clock = !match->tick_ms && !match->holders_keep_time &&
                       (match->move_ms || settings_number(match->settings, "bank_ms"));
    match->tick_at_ms = match->server->now_ms + settings_number(match->settings, "countdown_ms");
}

void clocks_begin_turn(Match *match) {
    int64_t now = match->server->now_ms;
    for (int seat = 0; seat < match->seat_count; seat++)
        match->seats[seat].asked_at_ms = now;
    // Ticks keep their beat, unless the server is so late that players would have no time.
    if (match->tick_at_ms < now - match->tick_ms / 2)
        match->tick_at_ms = now;
    match->tick_at_ms += match->tick_ms;
    clocks_update(match);
}

// A move that is read before the timer fires counts, as the delay may have been the server's.
void clocks_charge(Match *match, int index) {
    Seat *seat = &match->seats[index];
    int64_t overtime = match->server->now_ms - seat->asked_at_ms - match->move_ms;
    if (!match->has_clock || overtime <= 0)
        return;
    seat->bank_ms = (int)MAX(seat->bank_ms - overtime, 0);
    match_note_seats(match);
}

void clocks_seat_returned(Match *match, int index) {
    Seat *seat = &match->seats[index];
    if (seat->excused) {
        seat->excused = false;
        seat->asked_at_ms = match->server->now_ms;
        match->tick_at_ms = MAX(match->tick_at_ms, match->server->now_ms + match->tick_ms);
    }
    clocks_update(match);
}

void clocks_give_back(Match *match, int64_t pause_ms) {
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        seat->asked_at_ms += pause_ms;
        seat->away_since_ms += pause_ms;
    }
    match->tick_at_ms += pause_ms;
    match->unwanted_since_ms += pause_ms;
    clocks_update(match);
}

uint32_t clocks_left_ms(const Match *match, int seat) {
    if (play_is_over(match->play))
        return 0;
    int64_t deadline = match->tick_ms      ? match->tick_at_ms
                       : seat == SPECTATOR ? never
                                           : move_deadline(match, seat);
    return deadline == never ? 0 : (uint32_t)MAX(deadline - match->server->now_ms, 1);
}
