#include "common/results/standings.h"

#include <math.h>

#include "common/results/elo.h"

// One entrant's games on one deal of one map.
typedef struct {
    int games;
    double score, wins;
} DealSum;

typedef struct {
    const Results *results;
    size_t deals;      // on the map that has most
    double highest;    // that a mean score can be
    Placing *placings; // by entrant, until they are sorted
    DealSum *sums;     // by entrant, map and deal
    EloFit *fit;
    bool *has_met; // by entrant
} Tally;

static size_t count_deals(const Results *results) {
    int deals = 1;
    GameResult game;
    for (size_t index = 0; index < results->game_count; index++)
        if (results->read(results->context, index, &game))
            deals = MAX(deals, game.deal + 1);
    return (size_t)deals;
}

static DealSum *sums_of(const Tally *tally, int entrant, size_t map) {
    return &tally->sums[((size_t)entrant * tally->results->map_count + map) * tally->deals];
}

static void count_game(Tally *tally, const GameResult *game) {
    double points = 0;
    for (int seat = 0; seat < game->seat_count; seat++) {
        const SeatResult *own = &game->seats[seat];
        points += own->score;
        if (own->fills_in)
            continue;
        double share = results_win_share(game, seat);
        Placing *placing = &tally->placings[own->entrant];
        placing->games++;
        placing->faults += own->has_fault;
        placing->wins += share == 1;
        placing->ties += share > 0 && share < 1;
        placing->total += own->score;
        placing->win_share += share;
        DealSum *sum = &sums_of(tally, own->entrant, (size_t)game->map)[game->deal];
        *sum = (DealSum){sum->games + 1, sum->score + own->score, sum->wins + share};
        tally->has_met[own->entrant] |= game->seat_count > 1;
    }
    tally->highest = fmax(tally->highest, points);
}

// A game of many seats counts as a meeting of every two.
static void add_meetings(EloFit *fit, const GameResult *game) {
    const SeatResult *end = game->seats + game->seat_count;
    for (const SeatResult *one = game->seats; one < end; one++)
        for (const SeatResult *other = one + 1; other < end; other++)
            if (!one->fills_in || !other->fills_in)
                elo_fit_add(fit, one->entrant, other->entrant,
                            one->rank == other->rank ? 0.5 : one->rank < other->rank);
}

// The entrant's mean on each deal, less the rival's if that is not -1, for each map that has any.
static Samples *sample_scores(const Tally *tally, int entrant, int rival, size_t *map_count) {
    Samples *maps = g_new0(Samples, tally->results->map_count);
    *map_count = 0;
    for (size_t map = 0; map < tally->results->map_count; map++) {
        const DealSum *own = sums_of(tally, entrant, map);
        const DealSum *theirs = rival < 0 ? NULL : sums_of(tally, rival, map);
        for (size_t deal = 0; deal < tally->deals; deal++)
            if (own[deal].games && (!theirs || theirs[deal].games))
                samples_add(&maps[*map_count],
                            own[deal].score / own[deal].games -
                                (theirs ? theirs[deal].score / theirs[deal].games : 0));
        *map_count += maps[*map_count].count > 0;
    }
    return maps;
}

// With as many games on each map it is one division, so that equal totals give equal means.
static double mean_score(const Tally *tally, const Placing *placing) {
    double sum_of_means = 0;
    bool is_even = true;
    for (size_t map = 0; map < tally->results->map_count; map++) {
        const DealSum *sums = sums_of(tally, placing->entrant, map);
        DealSum whole = {0};
        for (size_t deal = 0; deal < tally->deals; deal++) {
            whole.games += sums[deal].games;
            whole.score += sums[deal].score;
        }
        if (whole.games == 0)
            continue;
        sum_of_means += whole.score / whole.games;
        is_even &= whole.games * placing->maps == placing->games;
    }
    return is_even ? placing->total / placing->games : sum_of_means / placing->maps;
}

static void estimate(const Tally *tally, Placing *placing) {
    placing->score_interval = placing->win_interval = (Interval){NAN, NAN};
    if (placing->games == 0)
        return;
    size_t maps;
    g_autofree Samples *scores = sample_scores(tally, placing->entrant, -1, &maps);
    placing->maps = (int)maps;
    placing->score = mean_score(tally, placing);
    placing->win_share /= placing->games;
    double margin = interval_margin(scores, maps);
    if (!isnan(margin))
        placing->score_interval = (Interval){fmax(placing->score - margin, 0),
                                             fmin(placing->score + margin, tally->highest)};
    Samples wins = {0};
    const DealSum *sums = sums_of(tally, placing->entrant, 0);
    for (size_t deal = 0; deal < tally->results->map_count * tally->deals; deal++)
        if (sums[deal].games)
            samples_add(&wins, sums[deal].wins / sums[deal].games);
    placing->win_interval = interval_of_share(placing->win_share, &wins, placing->games);
}

static int compare_placings(const void *first, const void *second, void *results) {
    const Placing *one = first, *other = second;
    if (!one->games || !other->games)
        return !one->games - !other->games;
    int order = (one->score < other->score) - (one->score > other->score);
    return ((const Results *)results)->fewer_is_better ? -order : order;
}

static bool can_tell_apart(const Tally *tally, const Placing *one, const Placing *other) {
    if (one->rank == other->rank)
        return false;
    size_t maps;
    g_autofree Samples *differences = sample_scores(tally, one->entrant, other->entrant, &maps);
    return maps > 0 && interval_excludes_zero(differences, maps);
}

static void rank(Tally *tally) {
    void *results = (void *)tally->results;
    size_t count = tally->results->entrant_count;
    Placing *first = tally->placings, *last = first + count - 1;
    g_qsort_with_data(first, (int)count, sizeof *first, compare_placings, results);
    for (Placing *placing = first; placing <= last; placing++) {
        bool equal = placing > first && compare_placings(placing, placing - 1, results) == 0;
        placing->rank = equal ? placing[-1].rank : (int)(placing - first) + 1;
    }
    for (Placing *placing = first; placing <= last; placing++) {
        const Placing *best = placing, *worst = placing;
        while (best > first && !can_tell_apart(tally, placing, best - 1))
            best--;
        while (worst < last && !can_tell_apart(tally, placing, worst + 1))
            worst++;
        placing->is_clear = best == worst;
        placing->tied_from = best->rank;
        placing->tied_to = worst->rank;
    }
}

Placing *standings_compute(const Results *results) {
    size_t count = results->entrant_count, deals = count_deals(results);
    if (count == 0)
        return NULL;
    g_autofree DealSum *sums = g_new0(DealSum, count * results->map_count * deals);
    g_autofree bool *has_met = g_new0(bool, count);
    Tally tally = {.results = results,
                   .deals = deals,
                   .highest = results->has_fixed_sum ? 0 : INFINITY,
                   .placings = g_new0(Placing, count),
                   .sums = sums,
                   .fit = elo_fit_new(count),
                   .has_met = has_met};
    GameResult game;
    for (size_t index = 0; index < results->game_count; index++) {
        if (!results->read(results->context, index, &game))
            continue;
        count_game(&tally, &game);
        add_meetings(tally.fit, &game);
    }
    g_autofree double *ratings = elo_fit_solve(tally.fit);
    elo_fit_free(tally.fit);
    for (size_t entrant = 0; entrant < count; entrant++) {
        tally.placings[entrant].entrant = (int)entrant;
        tally.placings[entrant].elo = has_met[entrant] ? ratings[entrant] : NAN;
        estimate(&tally, &tally.placings[entrant]);
    }
    rank(&tally);
    return tally.placings;
}
