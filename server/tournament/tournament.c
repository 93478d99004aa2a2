#include "server/tournament/tournament.h"

#include "common/base/error.h"
#include "common/base/message.h"
#include "common/rules/registry.h"

static void entrant_free(void *pointer) {
    TournamentEntrant *entrant = pointer;
    g_clear_pointer(&entrant->player, player_release);
    g_free(entrant->name);
    g_free(entrant);
}

static bool read_games(Tournament *tournament, GError **error) {
    const Parlor__CreateTournament *plan = tournament->plan;
    if (plan->n_games == 0 || plan->n_games > MAX_TOURNAMENT_GAMES)
        return error_usage(error, "A tournament has 1 to %d games.", MAX_TOURNAMENT_GAMES);
    for (size_t index = 0; index < plan->n_games; index++) {
        const Parlor__TournamentGame *given = plan->games[index];
        const Game *game = registry_find(given->game, error);
        Settings *settings =
            game ? settings_from_wire(game, given->settings, given->n_settings, error) : NULL;
        if (!settings)
            return false;
        g_ptr_array_add(tournament->games, settings);
        if (!settings_check(settings, error) || !game_check_seats(game, 2, error))
            return false;
    }
    return true;
}

static bool read_format(Tournament *tournament, GError **error) {
    const Parlor__CreateTournament *plan = tournament->plan;
    if (g_str_equal(plan->format, HEATS_FORMAT))
        return (plan->n_finalists >= 2 && plan->n_finalists <= MAX_HEAT_FINALISTS &&
                plan->rounds >= 1 && plan->rounds <= MAX_TOURNAMENT_HEATS && plan->n_games == 1) ||
               error_usage(error, "Heats have one game, 2 to %d finalists and 1 to %d heats.",
                           MAX_HEAT_FINALISTS, MAX_TOURNAMENT_HEATS);
    tournament->format = tournament_format_find(plan->format, error);
    return tournament->format &&
           tournament_format_check(tournament->format, plan->players, plan->rounds, error);
}

Tournament *tournament_new(ServerContext *context, const Parlor__CreateTournament *plan,
                           Player *organiser, GError **error) {
    Tournament *tournament = g_new(Tournament, 1);
    *tournament = (Tournament){
        .context = context,
        .plan = message_copy(plan),
        .games = g_ptr_array_new_with_free_func((GDestroyNotify)settings_free),
        .organiser = player_hold(organiser),
        .entrants = g_ptr_array_new_with_free_func(entrant_free),
        .entrants_by_player = g_hash_table_new(NULL, NULL),
        .followers = g_hash_table_new(NULL, NULL),
        .unfollowed_since_ms = context->now_ms,
        .crosstable = {.pairings = g_ptr_array_new_with_free_func(g_free),
                       .length = (int)plan->rounds,
                       .seed = seed_draw()},
        .running = g_hash_table_new(g_str_hash, g_str_equal),
        .round_ended_ms = context->now_ms,
        .unsaved_pairings = g_array_new(false, false, sizeof(guint)),
    };
    if (read_format(tournament, error) && read_games(tournament, error))
        return tournament;
    tournament_free(tournament);
    return NULL;
}

void tournament_free(Tournament *tournament) {
    if (tournament->origin)
        tournament->origin->matches -= MATCHES_COUNTED_PER_TOURNAMENT;
    parlor__create_tournament__free_unpacked(tournament->plan, NULL);
    g_ptr_array_unref(tournament->games);
    player_release(tournament->organiser);
    g_ptr_array_unref(tournament->entrants);
    g_hash_table_unref(tournament->entrants_by_player);
    g_hash_table_unref(tournament->followers);
    g_hash_table_unref(tournament->running);
    g_ptr_array_unref(tournament->crosstable.pairings);
    g_array_unref(tournament->unsaved_pairings);
    g_free(tournament->standings);
    g_free(tournament);
}

bool tournament_is_over(const Tournament *tournament) {
    return tournament->stage == TOURNAMENT_STAGE(FINISHED) ||
           tournament->stage == TOURNAMENT_STAGE(ABANDONED);
}

bool tournament_is_between_rounds(const Tournament *tournament) {
    return tournament->stage == TOURNAMENT_STAGE(RUNNING) &&
           g_hash_table_size(tournament->running) == 0 &&
           tournament->next_to_seat == tournament->crosstable.pairings->len;
}

int tournament_present_round(const Tournament *tournament) {
    int latest = crosstable_round(&tournament->crosstable);
    if (!tournament_is_between_rounds(tournament))
        return latest;
    if (tournament->format)
        return tournament->format->next_round(&tournament->crosstable);
    return latest < tournament->crosstable.length ? latest + 1 : 0;
}

int tournament_rounds(const Tournament *tournament) {
    return tournament->format && tournament->crosstable.length && tournament->entrants->len > 1
               ? tournament->format->rounds(&tournament->crosstable)
               : tournament->crosstable.length;
}

const Settings *tournament_game_of_round(const Tournament *tournament, int round) {
    return tournament->games->pdata[(guint)(round - 1) % tournament->games->len];
}

bool tournament_has_only_bots(const Tournament *tournament) {
    for (int number = 0; number < (int)tournament->entrants->len; number++)
        if (!tournament_entrant(tournament, number)->bot)
            return false;
    return true;
}

int tournament_count_present(const Tournament *tournament) {
    int count = 0;
    for (int number = 0; number < (int)tournament->entrants->len; number++) {
        const TournamentEntrant *entrant = tournament_entrant(tournament, number);
        count += entrant->client && entrant->attendance == ENTRANT_PLAYS;
    }
    return count;
}

// People get time to read the standings. A round in which nobody played leaves nothing to read.
int64_t tournament_next_round_ms(const Tournament *tournament) {
    int pause_ms = tournament->context->options.limits.round_pause_ms;
    if (tournament->is_hurried || tournament->people_following == 0)
        pause_ms = 0;
    else if (tournament_has_only_bots(tournament) || tournament->crosstable.pairings->len == 0)
        pause_ms = MIN(pause_ms, SHORT_ROUND_PAUSE_MS);
    return tournament->round_ended_ms + pause_ms;
}

const TournamentEntrant *tournament_awaited_entrant(const Tournament *tournament) {
    const ServerContext *context = tournament->context;
    const TournamentEntrant *awaited = NULL;
    int64_t latest_ms = context->now_ms - context->options.limits.grace_ms;
    for (int number = 0; !tournament->is_hurried && number < (int)tournament->entrants->len;
         number++) {
        const TournamentEntrant *entrant = tournament_entrant(tournament, number);
        if (entrant->player && !entrant->client && entrant->attendance == ENTRANT_PLAYS &&
            !entrant->is_out && entrant->away_since_ms > latest_ms) {
            awaited = entrant;
            latest_ms = entrant->away_since_ms;
        }
    }
    return awaited;
}

const char *tournament_why_closed(const Tournament *tournament) {
    const TournamentFormat *format = tournament->format;
    if (tournament_is_over(tournament))
        return "It is over.";
    if (!format)
        return "Its organiser has chosen the finalists.";
    if ((int)tournament->entrants->len >= format->most_entrants)
        return "It is full.";
    int round = crosstable_round(&tournament->crosstable);
    if (round > 0 && format->is_bracket)
        return "Its bracket has been drawn.";
    return round > 0 && round >= tournament_rounds(tournament) ? "Its last round has begun." : NULL;
}

// While the organiser is gone, any person who plays may say go.
bool tournament_may_start(const Tournament *tournament, const Client *client) {
    const TournamentEntrant *entrant = tournament_find_entrant(tournament, client->player);
    return tournament->format && !tournament_is_over(tournament) &&
           (client->player == tournament->organiser ||
            (tournament->organisers_following == 0 && entrant && !entrant->bot &&
             tournament->stage == TOURNAMENT_STAGE(GATHERING)));
}

TournamentEntrant *tournament_find_entrant(const Tournament *tournament, const Player *player) {
    return g_hash_table_lookup(tournament->entrants_by_player, player);
}

static void note_entrants(Tournament *tournament) {
    tournament->entrants_unsaved = true;
    tournament->crosstable.entrant_count = (int)tournament->entrants->len;
    g_clear_pointer(&tournament->standings, g_free);
}

TournamentEntrant *tournament_add_entrant(Tournament *tournament, const char *name, Player *player,
                                          bool bot) {
    TournamentEntrant *entrant = g_new(TournamentEntrant, 1);
    *entrant = (TournamentEntrant){.number = (int)tournament->entrants->len,
                                   .name = g_strdup(name),
                                   .player = player ? player_hold(player) : NULL,
                                   .away_since_ms = tournament->context->now_ms,
                                   .bot = bot,
                                   .unsaved = true};
    g_ptr_array_add(tournament->entrants, entrant);
    if (player)
        g_hash_table_insert(tournament->entrants_by_player, player, entrant);
    note_entrants(tournament);
    return entrant;
}

// The last takes its number, so that nobody else's colour changes.
void tournament_remove_entrant(Tournament *tournament, TournamentEntrant *entrant) {
    TournamentEntrant *last = tournament_entrant(tournament, (int)tournament->entrants->len - 1);
    last->number = entrant->number;
    last->unsaved = true;
    g_hash_table_remove(tournament->entrants_by_player, entrant->player);
    g_ptr_array_remove_index_fast(tournament->entrants, (guint)entrant->number);
    note_entrants(tournament);
}

void tournament_set_attendance(Tournament *tournament, TournamentEntrant *entrant,
                               Attendance attendance) {
    entrant->unsaved |= entrant->attendance != attendance;
    tournament->entrants_unsaved |= entrant->unsaved;
    entrant->attendance = attendance;
}

bool tournament_is_followed_by(const Tournament *tournament, const Client *client) {
    return g_hash_table_contains(tournament->followers, client);
}

static void count_follower(Tournament *tournament, const Client *client, int change) {
    tournament->people_following += client->bot ? 0 : change;
    tournament->organisers_following += client->player == tournament->organiser ? change : 0;
}

void tournament_add_follower(Tournament *tournament, Client *client) {
    if (g_hash_table_add(tournament->followers, client))
        count_follower(tournament, client, 1);
}

bool tournament_remove_follower(Tournament *tournament, Client *client) {
    if (!g_hash_table_remove(tournament->followers, client))
        return false;
    count_follower(tournament, client, -1);
    tournament->unfollowed_since_ms = tournament->context->now_ms;
    TournamentEntrant *entrant = tournament_find_entrant(tournament, client->player);
    if (entrant && entrant->client == client) {
        entrant->client = NULL;
        entrant->away_since_ms = tournament->context->now_ms;
    }
    return true;
}

void tournament_note_pairing(Tournament *tournament, guint index) {
    g_array_append_val(tournament->unsaved_pairings, index);
    g_clear_pointer(&tournament->standings, g_free);
}
