#include "common/results/results.h"

const char *measure_name(Measure measure) {
    return measure == MEASURE_SHARE ? "share" : "score";
}

Measure measure_from_name(const char *name) {
    Measure measure = 0;
    while (measure < MEASURE_COUNT && g_ascii_strcasecmp(name, measure_name(measure)) != 0)
        measure++;
    return measure;
}

double results_share(const GameResult *game, int seat) {
    return game->ceiling > 0 ? game->seats[seat].score / game->ceiling : 0;
}

double results_win_share(const GameResult *game, int seat) {
    int winners = 1;
    for (int other = 0; other < game->seat_count; other++)
        winners += other != seat && game->seats[other].rank == 1;
    return game->seats[seat].rank == 1 ? 1.0 / winners : 0;
}

static MeanScore *tabulate(const Results *results, bool by_rival) {
    size_t columns = by_rival ? results->entrant_count : results->map_count;
    MeanScore *means = g_new0(MeanScore, results->entrant_count * columns);
    GameResult game;
    for (size_t index = 0; index < results->game_count; index++) {
        if (!results->read(results->context, index, &game) || (by_rival && game.seat_count != 2))
            continue;
        for (int seat = 0; seat < game.seat_count; seat++) {
            const SeatResult *own = &game.seats[seat];
            int column = by_rival ? game.seats[1 - seat].entrant : game.map;
            MeanScore *mean = &means[(size_t)own->entrant * columns + (size_t)column];
            if (own->fills_in)
                continue;
            mean->games++;
            mean->score += (own->score - mean->score) / mean->games;
            mean->share += (results_share(&game, seat) - mean->share) / mean->games;
        }
    }
    return means;
}

MeanScore *results_by_map(const Results *results) {
    return tabulate(results, false);
}

MeanScore *results_by_rival(const Results *results) {
    return tabulate(results, true);
}
