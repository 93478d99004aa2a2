#include "server/tournament/tournament_progress.h"

#include <time.h>

#include "server/tournament/tournament_headings.h"
#include "server/tournament/tournament_messages.h"
#include "server/tournament/tournament_standings.h"
#include "server/tournament/tournament_tables.h"

static const int64_t never = INT64_MAX;
static const char all_have_left[] = "All its players have left.";

static void set_stage(TournamentIndex *tournaments, Tournament *tournament,
                      Parlor__Tournament__Stage stage) {
    tournament->stage = stage;
    tournament->head_unsaved = true;
    tournament_index_note_listing(tournaments, tournament);
}

// The news goes at once, as the tournament leaves memory with the commit.
static void end(TournamentIndex *tournaments, Tournament *tournament,
                Parlor__Tournament__Stage stage) {
    tournament->ended = (uint64_t)time(NULL);
    set_stage(tournaments, tournament, stage);
    tournament_tables_set_pace(tournaments, tournament);
    tournament_messages_send_news(tournament);
    g_hash_table_remove_all(tournament->followers);
    for (int number = 0; number < (int)tournament->entrants->len; number++)
        tournament_entrant(tournament, number)->client = NULL;
    server_log_line(tournament->context->log, "tournament %s ended: %s", tournament->code,
                    tournament_heading(tournament));
}

void tournament_progress_abandon(TournamentIndex *tournaments, Tournament *tournament,
                                 const char *why) {
    tournament->why_abandoned = why;
    end(tournaments, tournament, TOURNAMENT_STAGE(ABANDONED));
}

void tournament_progress_cut_off_heats(TournamentIndex *tournaments, Tournament *tournament,
                                       const char *why) {
    if (tournament->format)
        return;
    if (!tournament_is_between_rounds(tournament) || tournament_present_round(tournament) > 0)
        tournament_progress_abandon(tournaments, tournament, why);
}

void tournament_progress_start(TournamentIndex *tournaments, Tournament *tournament) {
    Crosstable *table = &tournament->crosstable;
    if (!table->length)
        table->length =
            tournament->format->default_length(table->entrant_count, (int)tournament->games->len);
    tournament->round_ended_ms = tournament->context->now_ms;
    set_stage(tournaments, tournament, TOURNAMENT_STAGE(RUNNING));
}

static int64_t grace_ms(const Tournament *tournament) {
    return tournament->context->options.limits.grace_ms;
}

static bool is_being_seated(const Tournament *tournament) {
    return tournament->format && tournament->next_to_seat < tournament->crosstable.pairings->len;
}

// These return when the tournament next needs attention.

static int64_t gather(TournamentIndex *tournaments, Tournament *tournament) {
    int64_t due_ms = never;
    for (int number = (int)tournament->entrants->len - 1; number >= 0; number--) {
        TournamentEntrant *entrant = tournament_entrant(tournament, number);
        int64_t deadline = entrant->client ? never : entrant->away_since_ms + grace_ms(tournament);
        if (deadline > tournament->context->now_ms) {
            due_ms = MIN(due_ms, deadline);
            continue;
        }
        tournament_remove_entrant(tournament, entrant);
        tournament_index_note_listing(tournaments, tournament);
    }
    int wanted = (int)tournament->plan->players;
    if (!wanted || tournament_count_present(tournament) < wanted)
        return due_ms;
    tournament_progress_start(tournaments, tournament);
    return 0;
}

static void pair_round(TournamentIndex *tournaments, Tournament *tournament, int round) {
    int64_t began_us = g_get_monotonic_time();
    Crosstable *table = &tournament->crosstable;
    g_autofree bool *is_present = g_new(bool, tournament->entrants->len);
    for (int number = 0; number < table->entrant_count; number++) {
        const TournamentEntrant *entrant = tournament_entrant(tournament, number);
        is_present[number] = entrant->client && entrant->attendance == ENTRANT_PLAYS;
    }
    guint first = table->pairings->len;
    tournament->format->pair(table, is_present,
                             settings_game(tournament_game_of_round(tournament, round))->max_seats);
    for (guint index = first; index < table->pairings->len; index++)
        tournament_note_pairing(tournament, index);
    tournament->is_hurried = false;
    tournament_index_note_listing(tournaments, tournament);
    server_log_line(tournament->context->log, "tournament %s: round %d paired in %.1f ms",
                    tournament->code, round, (double)(g_get_monotonic_time() - began_us) / 1000);
}

static int64_t await_round(TournamentIndex *tournaments, Tournament *tournament, int round) {
    tournament_standings(tournament);
    const TournamentEntrant *awaited = tournament_awaited_entrant(tournament);
    int64_t due_ms = MAX(tournament_next_round_ms(tournament),
                         awaited ? awaited->away_since_ms + grace_ms(tournament) : 0);
    if (due_ms > tournament->context->now_ms)
        return due_ms;
    if (tournament_count_present(tournament) == 0)
        tournament_progress_abandon(tournaments, tournament, all_have_left);
    else
        pair_round(tournaments, tournament, round);
    return 0;
}

// Whether the latest round's games were all walkovers, byes, or abandoned by their players.
static bool is_latest_round_unplayed(const Crosstable *table) {
    int round = crosstable_round(table);
    for (guint index = 0; index < table->pairings->len; index++) {
        const Pairing *pairing = crosstable_pairing(table, index);
        if (pairing->round == round && *pairing->match)
            return false;
    }
    return round > 0;
}

static int64_t play(TournamentIndex *tournaments, Tournament *tournament) {
    if (is_being_seated(tournament)) {
        tournament_tables_seat_some(tournaments, tournament);
        return 0;
    }
    if (!tournament_is_between_rounds(tournament))
        return never;
    int round = tournament_present_round(tournament);
    bool is_unplayed = is_latest_round_unplayed(&tournament->crosstable);
    if (is_unplayed && !tournament->format)
        tournament_progress_abandon(tournaments, tournament, "A heat was not played to its end.");
    else if (is_unplayed && round == 0 && tournament_count_present(tournament) == 0)
        tournament_progress_abandon(tournaments, tournament, all_have_left);
    else if (round == 0)
        end(tournaments, tournament, TOURNAMENT_STAGE(FINISHED));
    return round && tournament->format ? await_round(tournaments, tournament, round) : never;
}

static int64_t await_followers(TournamentIndex *tournaments, Tournament *tournament) {
    bool is_wanted = g_hash_table_size(tournament->followers) > 0 ||
                     tournament->stage == TOURNAMENT_STAGE(RUNNING);
    int64_t deadline = tournament->unfollowed_since_ms + grace_ms(tournament);
    if (is_wanted || deadline > tournament->context->now_ms)
        return is_wanted ? never : deadline;
    tournament_progress_abandon(tournaments, tournament, "Its organiser has left.");
    return never;
}

// The more there are to tell, the more changes are gathered into one message. While a round is
// being seated, news would only show it half made.
static int64_t tell_followers(Tournament *tournament) {
    int64_t now = tournament->context->now_ms;
    int64_t due_ms = tournament->told_at_ms +
                     g_hash_table_size(tournament->followers) / FOLLOWERS_TOLD_PER_MILLISECOND;
    if (!tournament->has_news || is_being_seated(tournament))
        return never;
    if (due_ms > now)
        return due_ms;
    tournament_messages_send_news(tournament);
    tournament->has_news = false;
    tournament->told_at_ms = now;
    return never;
}

static int64_t update(TournamentIndex *tournaments, Tournament *tournament) {
    server_context_refresh(tournament->context);
    int64_t unwanted_ms =
        tournament_is_over(tournament) ? never : await_followers(tournaments, tournament);
    if (tournament_is_over(tournament))
        return never;
    // A match's players hear of its result first, and that waits for the disk.
    bool is_on_disk = tournament->latest_result <= tournament->context->last_on_disk;
    if (!is_on_disk && !is_being_seated(tournament))
        return tournament->context->now_ms + 1;
    int64_t step_ms = tournament->stage == TOURNAMENT_STAGE(GATHERING)
                          ? gather(tournaments, tournament)
                          : play(tournaments, tournament);
    int64_t news_ms = is_on_disk ? tell_followers(tournament) : step_ms;
    return MIN(unwanted_ms, MIN(step_ms, news_ms));
}

void tournament_progress_update_all(TournamentIndex *tournaments) {
    if (tournaments->all->len == 0)
        return;
    tournament_tables_take_results(tournaments);
    int64_t now = clock_now_ms();
    if (tournaments->due_ms <= now) {
        int64_t due_ms = never;
        for (guint index = 0; index < tournaments->all->len; index++) {
            Tournament *tournament = tournaments->all->pdata[index];
            if (tournament->due_ms <= now)
                tournament->due_ms = update(tournaments, tournament);
            due_ms = MIN(due_ms, tournament->due_ms);
        }
        tournaments->due_ms = due_ms;
        event_del(tournaments->wake_up);
    }
    if (tournaments->due_ms != never && !evtimer_pending(tournaments->wake_up, NULL))
        clock_arm(tournaments->wake_up, tournaments->due_ms - now);
}

// Or every round would wait for one whom the host keeps out.
static void withdraw_if_removed(TournamentIndex *tournaments, Tournament *tournament,
                                const Client *client) {
    TournamentEntrant *entrant = tournament_find_entrant(tournament, client->player);
    if (!entrant ||
        !guest_list_has_mark(clients_guest_list(client->clients), client->player, GUEST_REMOVED))
        return;
    if (tournament->stage == TOURNAMENT_STAGE(GATHERING))
        tournament_remove_entrant(tournament, entrant);
    else
        tournament_set_attendance(tournament, entrant, ENTRANT_LEFT);
    tournament_index_note_listing(tournaments, tournament);
}

void tournament_progress_drop_client(TournamentIndex *tournaments, Client *client) {
    for (guint index = 0; index < tournaments->all->len; index++) {
        Tournament *tournament = tournaments->all->pdata[index];
        if (!tournament_remove_follower(tournament, client))
            continue;
        withdraw_if_removed(tournaments, tournament, client);
        tournament_index_note_change(tournaments, tournament);
        if (!client->bot)
            tournament_tables_set_pace(tournaments, tournament);
        if (tournament->organisers_following == 0)
            tournament_progress_cut_off_heats(tournaments, tournament, "Its organiser has left.");
    }
}
