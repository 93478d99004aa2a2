#include "server/tournament/tournament_standings.h"

#include <string.h>

#include "common/results/standings.h"

static bool read_heat(const void *crosstable, size_t index, GameResult *game) {
    const Pairing *heat = crosstable_pairing(crosstable, (guint)index);
    *game = (GameResult){.map = heat->map,
                         .deal = heat->deal,
                         .ceiling = heat->ceiling,
                         .seat_count = heat->seat_count};
    memcpy(game->seats, heat->seats, (size_t)heat->seat_count * sizeof(SeatResult));
    return heat->is_decided && *heat->match;
}

// Heats are ranked as the competition that they end.
static PointsRow *rank_heats(const Tournament *tournament) {
    const Crosstable *table = &tournament->crosstable;
    const Game *game = settings_game(tournament_game_of_round(tournament, 1));
    Results results = {.entrant_count = tournament->entrants->len,
                       .map_count = 1,
                       .game_count = table->pairings->len,
                       .rank_by = tournament->plan->by_share ? MEASURE_SHARE : MEASURE_SCORE,
                       .fewer_is_better = game->fewer_is_better,
                       .read = read_heat,
                       .context = table};
    for (guint index = 0; index < table->pairings->len; index++)
        results.map_count =
            MAX(results.map_count, (size_t)crosstable_pairing(table, index)->map + 1);
    g_autofree Placing *placings = standings_compute(&results);
    PointsRow *rows = g_new(PointsRow, results.entrant_count);
    for (size_t place = 0; place < results.entrant_count; place++)
        rows[place] = (PointsRow){.entrant = placings[place].entrant,
                                  .rank = placings[place].rank,
                                  .games = placings[place].games,
                                  .points = placings[place].score,
                                  .share = placings[place].games ? placings[place].share : 0};
    return rows;
}

const PointsRow *tournament_standings(Tournament *tournament) {
    if (tournament->standings)
        return tournament->standings;
    PointsRow *rows = tournament->format ? crosstable_standings(&tournament->crosstable,
                                                                tournament->format->add_up)
                                         : rank_heats(tournament);
    for (guint place = 0; place < tournament->entrants->len; place++)
        tournament_entrant(tournament, rows[place].entrant)->is_out = rows[place].is_out;
    return tournament->standings = rows;
}
