#include "server/match/match_clock.h"

#include "common/rules/watched_pace.h"

static const int64_t never = INT64_MAX;

// The seats that the match would miss: all before the start, then those still in play.
static SeatSet needed_seats(const Match *match) {
    return match->play ? play_in_play(match->play)
                       : ~match_open_seats(match) & (SEAT_BIT(match->seat_count) - 1);
}

int64_t match_clock_move_deadline(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    bool runs = match->has_clock && !seat->excused && play_waiting(match->play) & SEAT_BIT(index);
    return runs ? seat->asked_at_ms + match->move_ms + seat->bank_ms : never;
}

int64_t match_clock_grace_deadline(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    if (seat->client || !(needed_seats(match) & SEAT_BIT(index)))
        return never;
    // While everybody is away, the first to have left must not lose to the last.
    int64_t since = seat->away_since_ms;
    SeatSet absent = match_is_deserted(match) ? needed_seats(match) : 0;
    FOR_EACH_SEAT (other, absent) {
        since = MAX(since, match->seats[other].away_since_ms);
    }
    return since + match->context->options.limits.grace_ms;
}

// Ticks wait until every excused seat is back or out.
int64_t match_clock_tick_deadline(const Match *match) {
    if (!match->tick_ms)
        return match->play && !play_waiting(match->play) ? match->held_until_ms : never;
    SeatSet needed = needed_seats(match);
    FOR_EACH_SEAT (seat, needed) {
        if (match->seats[seat].excused)
            return never;
    }
    return match->tick_at_ms;
}

int64_t match_clock_idle_deadline(const Match *match, int index) {
    const Seat *seat = &match->seats[index];
    if (!match->minds_idlers || seat->excused || !(play_waiting(match->play) & SEAT_BIT(index)) ||
        (seat->idle && !seat->claimed_at_ms))
        return never;
    const ServerLimits *limits = &match->context->options.limits;
    if (!seat->idle)
        return seat->asked_at_ms + limits->idle_ms;
    int64_t deadline = seat->claimed_at_ms + limits->idle_ms;
    // One who has lost the connection cannot see the warning, and has the usual time to come back.
    return seat->client || seat->warned_again
               ? deadline
               : MAX(deadline, seat->away_since_ms + limits->grace_ms);
}

uint32_t match_clock_warning_left_ms(const Match *match) {
    int64_t first = never;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (match->seats[seat].claimed_at_ms)
            first = MIN(first, match_clock_idle_deadline(match, seat));
    return first == never ? 0 : (uint32_t)MAX(first - match->context->now_ms, 1);
}

int64_t match_clock_invitation_deadline(const Match *match) {
    return match->by_invitation && match_kept_seats(match, NULL)
               ? match->invited_at_ms + match->context->options.limits.grace_ms
               : never;
}

int64_t match_clock_cancel_deadline(const Match *match) {
    if (match->play || match_is_wanted(match))
        return never;
    return match->unwanted_since_ms + match->context->options.limits.grace_ms;
}

void match_clock_update(Match *match) {
    if (!match_is_unfinished(match))
        return;
    int64_t next = MIN(match_clock_tick_deadline(match), match_clock_cancel_deadline(match));
    next = MIN(next, match_clock_invitation_deadline(match));
    for (int seat = 0; seat < match->seat_count; seat++) {
        int64_t move = match_clock_move_deadline(match, seat),
                grace = match_clock_grace_deadline(match, seat);
        next = MIN(next, MIN(move, grace));
        if (match->minds_idlers)
            next = MIN(next, match_clock_idle_deadline(match, seat));
    }
    if (next != never)
        alarm_ring_by(match->alarm, next, match->context->now_ms);
}

void match_clock_start(Match *match) {
    match->move_ms = settings_number(match->settings, "move_ms");
    match->tick_ms = game_tick_ms(match->settings);
    match->has_clock = !match->tick_ms && !match->clients_keep_time &&
                       (match->move_ms || settings_number(match->settings, "bank_ms"));
    match->minds_idlers = !match->tick_ms && match->seat_count > 1 && match_has_person(match);
    match->tick_at_ms = match->context->now_ms + game_countdown_ms(match->settings);
}

void match_clock_begin_turn(Match *match) {
    int64_t now = match->context->now_ms;
    SeatSet asked = play_newly_asked(match->play);
    FOR_EACH_SEAT (seat, asked)
        match->seats[seat].asked_at_ms = now;
    // Ticks keep their beat, unless the server is so late that players would have no time.
    if (match->tick_at_ms < now - match->tick_ms / 2)
        match->tick_at_ms = now;
    match->tick_at_ms += match->tick_ms;
    match_clock_update(match);
}

// A move that is read before the timer fires counts, as the delay may have been the server's.
bool match_clock_charge(Match *match, int index) {
    Seat *seat = &match->seats[index];
    int64_t overtime = match->context->now_ms - seat->asked_at_ms - match->move_ms;
    if (!match->has_clock || overtime <= 0)
        return false;
    seat->bank_ms = (int)MAX(seat->bank_ms - overtime, 0);
    return true;
}

void match_clock_seat_lost(Match *match) {
    SeatSet absent = match_is_deserted(match) ? needed_seats(match) : 0;
    FOR_EACH_SEAT (seat, absent) {
        match->seats[seat].excused = true;
    }
    match_clock_update(match);
}

static bool is_shown(const Match *match) {
    for (guint i = 0; match->show == SHOW_TO_SPECTATORS && i < match->members->len; i++)
        if (!g_array_index(match->members, MatchMember, i).client->bot)
            return true;
    return match->show == SHOW_NOW;
}

bool match_clock_hold_turn(Match *match) {
    if (!is_shown(match) || play_waiting(match->play))
        return false;
    int64_t began_ms = 0;
    for (int seat = 0; seat < match->seat_count; seat++)
        began_ms = MAX(began_ms, match->seats[seat].asked_at_ms);
    match->held_until_ms = began_ms + watched_pace_turn_ms(match->settings, play_step(match->play));
    match_clock_update(match);
    return match->held_until_ms > match->context->now_ms;
}

void match_clock_seat_returned(Match *match, int index) {
    Seat *seat = &match->seats[index];
    if (seat->claimed_at_ms && (!seat->warned_again || seat->excused)) {
        seat->claimed_at_ms = match->context->now_ms;
        seat->warned_again = true;
    }
    if (seat->excused) {
        seat->excused = false;
        seat->asked_at_ms = match->context->now_ms;
        int countdown_ms = match->tick_ms && match_has_person(match) ? RESUME_COUNTDOWN_MS : 0;
        match->tick_at_ms =
            MAX(match->tick_at_ms, match->context->now_ms + countdown_ms + match->tick_ms);
    }
    match_clock_update(match);
}

void match_clock_give_back(Match *match, int64_t pause_ms) {
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        seat->asked_at_ms += pause_ms;
        seat->away_since_ms += pause_ms;
        seat->claimed_at_ms += seat->claimed_at_ms ? pause_ms : 0;
    }
    match->tick_at_ms += pause_ms;
    match->unwanted_since_ms += pause_ms;
    match->invited_at_ms += pause_ms;
    match_clock_update(match);
}

uint32_t match_clock_left_ms(const Match *match, int seat) {
    if (play_is_over(match->play))
        return 0;
    int64_t deadline = match->tick_ms      ? match->tick_at_ms
                       : seat == SPECTATOR ? never
                                           : match_clock_move_deadline(match, seat);
    return deadline == never ? 0 : (uint32_t)MAX(deadline - match->context->now_ms, 1);
}
