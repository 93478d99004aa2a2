#include "bot/arena/league/play/live_standings.h"

#include <math.h>

#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/store/versions.h"
#include "bot/arena/output/result_files.h"

// The entrants are the contenders with a figure, and last a stand-in for all other rivals.
typedef struct {
    const LeagueSetup *setup;
    GPtrArray *contenders;
    GHashTable *entrant_by_id;
    size_t games_each;
} Ranked;

static bool read_game(const void *context, size_t index, GameResult *game) {
    const Ranked *ranked = context;
    int entrant = (int)(index / ranked->games_each), number = (int)(index % ranked->games_each);
    const LadderResult *result =
        &((Contender *)ranked->contenders->pdata[entrant])->results[number];
    if (!result->rank)
        return false;
    int maps = (int)ranked->setup->open->maps->len;
    game->map = number % maps;
    game->deal = number / maps;
    game->ceiling = result->ceiling;
    game->seat_count = ranked->setup->seats;
    game->seats[0] = (SeatResult){.entrant = entrant,
                                  .has_fault = result->fault != FAULT_NONE,
                                  .errors = result->errors,
                                  .rank = result->rank,
                                  .score = result->score};
    void *rival = GUINT_TO_POINTER(ranked->contenders->len), *found;
    if (result->rival &&
        g_hash_table_lookup_extended(ranked->entrant_by_id, &result->rival, NULL, &found))
        rival = found;
    game->seats[1] = (SeatResult){.entrant = GPOINTER_TO_INT(rival),
                                  .fills_in = true,
                                  .rank = result->rival_rank,
                                  .score = result->rival_score};
    return true;
}

static double figure_of(const Placing *placing, Measure measure) {
    return measure == MEASURE_SHARE ? placing->share : placing->score;
}

// High where the nearest neighbour lies well inside its interval.
static double urgency_of(const Placing *placings, size_t place, size_t count, Measure measure) {
    const Placing *own = &placings[place];
    Interval interval = measure == MEASURE_SHARE ? own->share_interval : own->score_interval;
    double gap = INFINITY, width = interval.high - interval.low;
    if (place > 0)
        gap = fabs(figure_of(own - 1, measure) - figure_of(own, measure));
    if (place + 1 < count)
        gap = fmin(gap, fabs(figure_of(own + 1, measure) - figure_of(own, measure)));
    return own->is_clear || !(width > 0) ? 0 : width / (width + 4 * gap);
}

static bool store_figure(const LeagueBase *base, Contender *contender, const json_t *row,
                         GError **error) {
    static const char *const keys[] = {"score",     "low",        "high", "share",
                                       "share_low", "share_high", "games"};
    if (!contender->member || !contender->has_new_results)
        return true;
    contender->has_new_results = false;
    g_autoptr(json_t) figure = json_object();
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
        json_object_set(figure, keys[key], json_object_get(row, keys[key]));
    league_announce(base, contender->member->id, TOPIC_ME);
    return versions_set_figure(base->store, contender->id, figure, error);
}

void live_standings_label_row(json_t *row, const Member *member, bool is_settled) {
    json_object_update_new(row, json_pack("{so sb so sb sn sn}", "id",
                                          json_integer_or_null(member ? member->id : 0), "built_in",
                                          !member, "version",
                                          json_integer_or_null(member ? member->counts : 0),
                                          "settled", is_settled, "file", "first_error"));
}

static json_t *describe_rows(const LeagueBase *base, const Ranked *ranked, const Results *results,
                             const Placing *placings) {
    json_t *rows = json_array();
    g_autofree MeanScore *by_map = results_by_map(results);
    g_autoptr(GError) error = NULL;
    bool is_begun = store_begin(base->store, &error);
    for (size_t place = 0; place < ranked->contenders->len; place++) {
        Contender *contender = ranked->contenders->pdata[placings[place].entrant];
        json_t *row = result_files_row(base->setup->open, contender_name(contender),
                                       &placings[place], by_map);
        live_standings_label_row(row, contender->member,
                                 contender->played == contender->game_count);
        contender->urgency = urgency_of(placings, place, ranked->contenders->len, results->rank_by);
        if (!error)
            store_figure(base, contender, row, &error);
        json_array_append_new(rows, row);
    }
    if (!is_begun || !store_end(base->store, !error, &error))
        refusal_log_failure(error);
    return rows;
}

json_t *live_standings_compute(const LeagueBase *base, const Ladder *ladder) {
    const GPtrArray *field = ladder_field(ladder);
    const Contest *open = base->setup->open;
    g_autoptr(GPtrArray) contenders = g_ptr_array_new();
    g_autoptr(GHashTable) entrant_by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    int waiting = 0;
    for (guint index = 0; index < field->len; index++) {
        Contender *contender = field->pdata[index];
        if (!contender_has_figure(contender, base->setup)) {
            waiting += contender->member && !contender->cannot_run;
            continue;
        }
        g_hash_table_insert(entrant_by_id, &contender->id, GUINT_TO_POINTER(contenders->len));
        g_ptr_array_add(contenders, contender);
    }
    Ranked ranked = {base->setup, contenders, entrant_by_id,
                     (size_t)base->setup->deals * open->maps->len};
    Results results = contest_results(open);
    results.entrant_count = contenders->len + 1;
    results.game_count = contenders->len * ranked.games_each;
    results.read = read_game;
    results.context = &ranked;
    g_autofree Placing *placings = standings_compute(&results);
    json_t *standings =
        result_files_standings(open, placings, describe_rows(base, &ranked, &results, placings));
    json_object_set_new(standings, "waiting", json_integer(waiting));
    return standings;
}
