#include "server/match/lifecycle.h"

#include <time.h>

#include "server/match/finished_table.h"
#include "server/match/match_clock.h"
#include "server/match/match_messages.h"
#include "server/match/rating_rules.h"
#include "server/match/table_rights.h"

static void log_match(const Match *match, const char *event) {
    if (match->context->options.quiet)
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
    server_log_line(match->context->log, "match %s of %s %s: %s", match->code,
                    match_game(match)->name, event, seats->str);
}

Match *lifecycle_create(MatchIndex *matches, const MatchPlan *plan) {
    Seed seed = plan->seed ? *plan->seed : seed_draw();
    Match *match = match_new(match_index_context(matches), plan->settings, plan->seat_count, &seed);
    match->seed_chosen = plan->seed;
    match->unlisted = plan->unlisted;
    match->bots_only = plan->bots_only;
    match->clients_keep_time = plan->clients_keep_time;
    if (plan->creator) {
        match->creator = plan->creator->player->identity;
        match->origin = connection_quota(plan->creator->connection);
        match->origin->matches++;
    }
    match_index_add(matches, match);
    for (int seat = 0; seat < plan->seat_count; seat++)
        if (plan->occupants[seat].player)
            match_take_seat(match, seat, plan->occupants[seat]);
    return match;
}

// One player with every seat has nobody to wait for, and moves them in turn.
static void choose_defaults(Match *match) {
    settings_use_defaults(match->settings, match_has_person(match));
    const char *key = match_game(match)->own_pace_key;
    if (key && !settings_is_given(match->settings, key) &&
        match_seats_owned_by(match, match->seats[0].player) == SEAT_BIT(match->seat_count) - 1)
        settings_put(match->settings, key, "0");
}

void lifecycle_start_if_full(MatchIndex *matches, Match *match, const Client *asker) {
    match_index_note_seats(matches, match);
    if (match_open_seats(match)) {
        rating_rules_judge_table(match);
        match_clock_update(match);
        match_messages_send_table(matches, match, asker);
        return;
    }
    match_index_dequeue(matches, match);
    choose_defaults(match);
    // The settings were checked when the match was made.
    settings_resolve(match->settings, match->seat_count, &match->seed, NULL);
    match->play = play_new(match->settings, match->seat_count, &match->seed);
    match->phase = PARLOR__PHASE__PLAYING;
    rating_rules_judge_table(match);
    for (int seat = 0; seat < match->seat_count; seat++)
        match->seats[seat].bank_ms = settings_number(match->settings, "bank_ms");
    log_match(match, "started");
    match_clock_start(match);
    match_messages_send_table(matches, match, asker);
    lifecycle_next_turn(matches, match);
}

bool lifecycle_resume(Match *match) {
    int64_t now = match->context->now_ms;
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (seat->name && !seat->player)
            return false;
        seat->away_since_ms = now;
    }
    match->unwanted_since_ms = match->invited_at_ms = now;
    if (!match->play) {
        match_clock_update(match);
        return true;
    }
    match_clock_start(match);
    match_clock_begin_turn(match);
    return !play_is_over(match->play);
}

// Its players' names are free again, and it no longer counts against any limit.
static void close_match(MatchIndex *matches, Match *match) {
    if (match->origin)
        match->origin->matches--;
    match->origin = NULL;
    for (Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (!seat->player)
            continue;
        seat->identity = seat->player->identity;
        g_clear_pointer(&seat->player, player_release);
    }
    match_index_close(matches, match);
}

static void tell_result(MatchIndex *matches, Match *match) {
    match->untold_result = 0;
    match_messages_send_states(match);
    match_messages_send_result(match);
    finished_table_clear(matches, match);
}

void lifecycle_tell_results(MatchIndex *matches) {
    for (Match *match; (match = match_index_take_result_on_disk(matches));) {
        scratch_reset(match->context->scratch);
        tell_result(matches, match);
    }
}

static void finish(MatchIndex *matches, Match *match) {
    match->phase = PARLOR__PHASE__OVER;
    match->ended = (uint64_t)time(NULL);
    match->context->counters.matches_finished++;
    log_match(match, "ended");
    rating_rules_judge_result(match);
    close_match(matches, match);
    if (match->rated || store_keeps_matches(match_index_store(matches)))
        match_index_hold_result(matches, match);
    else
        tell_result(matches, match);
}

void lifecycle_next_turn(MatchIndex *matches, Match *match) {
    if (play_is_over(match->play)) {
        finish(matches, match);
        return;
    }
    match_clock_begin_turn(match);
    match_messages_send_states(match);
}

static void withdraw_offer(MatchIndex *matches, const Match *rematch) {
    Match *earlier = match_index_find(matches, rematch->rematch_of);
    if (!earlier || !g_str_equal(earlier->rematch, rematch->code))
        return;
    *earlier->rematch = '\0';
    match_messages_send_table(matches, earlier, NULL);
}

void lifecycle_cancel(MatchIndex *matches, Match *match) {
    withdraw_offer(matches, match);
    match->phase = PARLOR__PHASE__CANCELLED;
    match_messages_send_table(matches, match, NULL);
    close_match(matches, match);
    while (match->members->len > 0)
        match_remove_member(match, g_array_index(match->members, MatchMember, 0).client);
    match_index_settle(matches, match);
}

void lifecycle_go_on_without(MatchIndex *matches, Match *match, SeatSet seats, const char *did) {
    const Seat *first = &match->seats[g_bit_nth_lsf(seats, -1)];
    g_autofree char *note =
        g_strdup_printf("%s %s.", first->name ? first->name : first->kept_for, did);
    int left = match->seat_count - __builtin_popcount(seats);
    FOR_EACH_SEAT (seat, seats) {
        match_clear_seat(match, seat);
    }
    if (left < MAX(2, match_game(match)->min_seats) || !match_is_wanted(match)) {
        match->cancel_note = g_steal_pointer(&note);
        lifecycle_cancel(matches, match);
        return;
    }
    if (table_rights_can_shrink(match, seats))
        match_drop_seats(match, seats);
    lifecycle_start_if_full(matches, match, NULL);
}

void lifecycle_vacate(MatchIndex *matches, Match *match, SeatSet seats) {
    if (match->by_invitation && seats) {
        lifecycle_go_on_without(matches, match, seats, "has left");
        return;
    }
    FOR_EACH_SEAT (seat, seats) {
        match_clear_seat(match, seat);
    }
    if (!match_is_wanted(match)) {
        lifecycle_cancel(matches, match);
    } else {
        rating_rules_judge_table(match);
        match_index_note_seats(matches, match);
        match_messages_send_table(matches, match, NULL); // another may be in charge now
    }
}
