#include "server/tournament/tournament_index.h"

#include "server/store/tournaments/tournament_rows.h"

// The pass that it ends looks at what is due.
static void on_wake_up(evutil_socket_t socket G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                       void *data G_GNUC_UNUSED) {
}

TournamentIndex *tournament_index_new(MatchIndex *matches) {
    TournamentIndex *tournaments = g_new(TournamentIndex, 1);
    ServerContext *context = match_index_context(matches);
    *tournaments = (TournamentIndex){
        .context = context,
        .matches = matches,
        .all = g_ptr_array_new_with_free_func((GDestroyNotify)tournament_free),
        .by_code = g_hash_table_new(g_str_hash, g_str_equal),
        .wake_up = evtimer_new(context->loop, on_wake_up, NULL),
    };
    return tournaments;
}

void tournament_index_free(TournamentIndex *tournaments) {
    g_hash_table_unref(tournaments->by_code);
    g_ptr_array_unref(tournaments->all);
    event_free(tournaments->wake_up);
    g_free(tournaments);
}

Tournament *tournament_index_find(const TournamentIndex *tournaments, const char *code) {
    return g_hash_table_lookup(tournaments->by_code, code);
}

void tournament_index_add(TournamentIndex *tournaments, Tournament *tournament) {
    Store *store = match_index_store(tournaments->matches);
    for (bool is_taken = !*tournament->code; is_taken;) {
        match_index_draw_code(tournaments->matches, tournament->code);
        is_taken = tournament_index_find(tournaments, tournament->code) ||
                   tournament_rows_have(store, tournament->code);
    }
    g_ptr_array_add(tournaments->all, tournament);
    g_hash_table_insert(tournaments->by_code, tournament->code, tournament);
    tournament_index_note_listing(tournaments, tournament);
}

void tournament_index_remove(TournamentIndex *tournaments, Tournament *tournament) {
    g_hash_table_remove(tournaments->by_code, tournament->code);
    g_ptr_array_remove(tournaments->all, tournament);
}

void tournament_index_note_change(TournamentIndex *tournaments, Tournament *tournament) {
    tournament->has_news = true;
    tournaments->has_unsaved |= tournament->head_unsaved || tournament->entrants_unsaved ||
                                tournament->unsaved_pairings->len > 0;
    tournament->due_ms = 0;
    if (tournaments->due_ms)
        clock_arm(tournaments->wake_up, tournaments->due_ms = 0);
}

void tournament_index_note_listing(TournamentIndex *tournaments, Tournament *tournament) {
    tournament_index_note_change(tournaments, tournament);
    if (!tournament->plan->unlisted)
        match_index_note_lobby_change(tournaments->matches);
}
