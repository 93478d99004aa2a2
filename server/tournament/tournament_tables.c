#include "server/tournament/tournament_tables.h"

#include "common/rules/presets.h"
#include "server/match/lifecycle.h"
#include "server/match/turns.h"

void tournament_tables_attach(Tournament *tournament, guint index, Match *match) {
    Pairing *pairing = crosstable_pairing(&tournament->crosstable, index);
    g_strlcpy(pairing->match, match->code, sizeof pairing->match);
    g_strlcpy(match->tournament, tournament->code, sizeof match->tournament);
    g_hash_table_insert(tournament->running, pairing->match, GUINT_TO_POINTER(index));
    for (int seat = 0; seat < pairing->seat_count; seat++) {
        TournamentEntrant *entrant = tournament_entrant(tournament, pairing->seats[seat].entrant);
        g_strlcpy(entrant->match, match->code, sizeof entrant->match);
        match->seats[seat].colour = entrant->number + 1;
    }
}

static MatchShow show_of(const Tournament *tournament) {
    if (!tournament->format || tournament_is_over(tournament) ||
        !tournament_has_only_bots(tournament))
        return SHOW_NEVER;
    return tournament->people_following > 0 ? SHOW_NOW : SHOW_TO_SPECTATORS;
}

void tournament_tables_set_pace(TournamentIndex *tournaments, const Tournament *tournament) {
    MatchShow show = show_of(tournament);
    GHashTableIter running;
    g_hash_table_iter_init(&running, tournament->running);
    for (void *code; g_hash_table_iter_next(&running, &code, NULL);) {
        Match *match = match_index_find(tournaments->matches, code);
        if (match)
            match->show = show;
    }
}

static void give_unless_given(Settings *settings, const char *key, int number) {
    g_autofree char *value = g_strdup_printf("%d", number);
    if (!settings_is_given(settings, key))
        settings_set(settings, key, value, NULL);
}

// A whole room waits for each table, so people play the usual preset, and on a clock.
static void suit_people(Settings *settings) {
    const Preset *usual = presets_entry(settings_game(settings), 0);
    if (usual)
        presets_apply(usual, settings, true);
    const Pacing *pacing = settings_game(settings)->pacing;
    if (pacing)
        give_unless_given(settings, pacing->countdown_key, TOURNAMENT_COUNTDOWN_MS);
    if (settings_is_given(settings, "move_ms") || settings_is_given(settings, "bank_ms"))
        return;
    give_unless_given(settings, "move_ms", TOURNAMENT_MOVE_MS);
    give_unless_given(settings, "bank_ms", TOURNAMENT_BANK_MS);
}

void tournament_tables_resign(TournamentIndex *tournaments, const TournamentEntrant *entrant) {
    Match *match = match_index_find(tournaments->matches, entrant->match);
    SeatSet seats = match && match->play ? match_seats_owned_by(match, entrant->player) : 0;
    FOR_EACH_SEAT (seat, seats) {
        turns_put_out(tournaments->matches, match, seat, FAULT_RESIGNED, NULL);
    }
}

static void seat_pairing(TournamentIndex *tournaments, Tournament *tournament, guint index,
                         MatchShow show) {
    const Pairing *pairing = crosstable_pairing(&tournament->crosstable, index);
    MatchPlan plan = {.settings =
                          settings_copy(tournament_game_of_round(tournament, pairing->round)),
                      .seat_count = pairing->seat_count,
                      .unlisted = tournament->plan->unlisted};
    const TournamentEntrant *seated[MAX_SEATS];
    for (int seat = 0; seat < pairing->seat_count; seat++) {
        const TournamentEntrant *entrant = seated[seat] =
            tournament_entrant(tournament, pairing->seats[seat].entrant);
        plan.occupants[seat] =
            (Occupant){.player = entrant->player, .client = entrant->client, .bot = entrant->bot};
        if (!entrant->bot)
            suit_people(plan.settings);
    }
    Match *match = lifecycle_create(tournaments->matches, &plan);
    match->show = show;
    tournament_tables_attach(tournament, index, match);
    tournament_note_pairing(tournament, index);
    lifecycle_start_if_full(tournaments->matches, match, NULL);
    for (int seat = 0; seat < pairing->seat_count; seat++)
        if (seated[seat]->attendance != ENTRANT_PLAYS)
            tournament_tables_resign(tournaments, seated[seat]);
}

void tournament_tables_seat_some(TournamentIndex *tournaments, Tournament *tournament) {
    const Crosstable *table = &tournament->crosstable;
    MatchShow show = show_of(tournament);
    for (int seated = 0; tournament->next_to_seat < table->pairings->len;
         tournament->next_to_seat++) {
        const Pairing *pairing = crosstable_pairing(table, tournament->next_to_seat);
        if (pairing->is_decided || *pairing->match)
            continue;
        if (seated++ == TABLES_SEATED_PER_PASS)
            break;
        scratch_reset(tournament->context->scratch);
        seat_pairing(tournaments, tournament, tournament->next_to_seat, show);
    }
    tournament_index_note_change(tournaments, tournament);
}

static bool has_not_played(const Match *match, int seat) {
    return play_fault(match->play, seat) && play_moves_made(match->play, seat) == 0;
}

// Somebody who never made a move is not at the keys, and would hold up every round.
static bool has_idled(const Match *match, int seat) {
    return !match->seats[seat].bot && play_fault(match->play, seat) == FAULT_TIMEOUT &&
           play_turn(match->play, seat) <= 1;
}

static void take_result(Tournament *tournament, guint index, const Match *match) {
    Pairing *pairing = crosstable_pairing(&tournament->crosstable, index);
    Parlor__Outcome **outcomes = match_outcomes(match);
    // A game that the host ends is a tie, as those who were kept waiting have done no wrong.
    bool is_tied_by_host = tournament->format && match_why_called_off(match);
    bool is_void = play_is_abandoned(match->play) && !is_tied_by_host;
    for (int seat = 0; seat < pairing->seat_count; seat++) {
        SeatResult *result = &pairing->seats[seat];
        bool is_unplaced = tournament->format && !is_tied_by_host && has_not_played(match, seat);
        result->rank = is_unplaced ? RANK_UNPLACED : (int)outcomes[seat]->rank;
        result->score = outcomes[seat]->score;
        result->has_fault = *outcomes[seat]->fault || is_void;
        TournamentEntrant *entrant = tournament_entrant(tournament, result->entrant);
        entrant->match[0] = '\0';
        if (has_idled(match, seat))
            tournament_set_attendance(tournament, entrant, ENTRANT_IDLE);
    }
    if (is_void)
        pairing->match[0] = '\0'; // as if nobody had come
    pairing->is_decided = true;
    tournament->latest_result = MAX(tournament->latest_result, match->untold_result);
    tournament->round_ended_ms = tournament->context->now_ms;
    tournament_note_pairing(tournament, index);
}

void tournament_tables_take_results(TournamentIndex *tournaments) {
    const GPtrArray *ended = match_index_ended(tournaments->matches);
    for (guint each = 0; tournaments->all->len > 0 && each < ended->len; each++) {
        const Match *match = ended->pdata[each];
        Tournament *tournament = tournament_index_find(tournaments, match->tournament);
        void *index = NULL;
        if (!tournament || tournament_is_over(tournament) ||
            !g_hash_table_steal_extended(tournament->running, match->code, NULL, &index))
            continue;
        take_result(tournament, GPOINTER_TO_UINT(index), match);
        tournament_index_note_change(tournaments, tournament);
    }
}
