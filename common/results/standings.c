#include "common/results/standings.h"

#include <math.h>

#include "common/results/elo.h"

typedef struct {
    const Results *results;
    Interval seen;     // the lowest and highest score of any seat
    double most_total; // of one game's seats
    bool has_ceilings;
    Placing *placings; // by entrant, until they are sorted
    Scorecard *cards;  // by entrant
} Tally;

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
        placing->errors += own->errors;
        placing->wins += share == 1;
        placing->ties += share > 0 && share < 1;
        placing->total += own->score;
        placing->win_share += share;
        scorecard_add(&tally->cards[own->entrant], tally->results, game, seat);
        tally->seen =
            (Interval){fmin(tally->seen.low, own->score), fmax(tally->seen.high, own->score)};
    }
    tally->most_total = fmax(tally->most_total, points);
    tally->has_ceilings |= game->ceiling > 0;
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

// Each map counts alike, and each game on it.
static double mean_over_maps(const Scorecard *card, Measure measure, bool *is_even) {
    double sum_of_means = 0, sum = 0;
    int games = 0, games_before = 0;
    *is_even = true;
    for (size_t index = 0; index < card->deals->len; index++) {
        const DealResult *deal = scorecard_deal(card, index);
        sum += deal->games * deal->means[measure];
        games += deal->games;
        if (index + 1 < card->deals->len && deal[1].map == deal->map)
            continue;
        sum_of_means += sum / games;
        *is_even &= !games_before || games == games_before;
        games_before = games;
        sum = games = 0;
    }
    // Rounded, so that the order of a sum never parts two equal entrants.
    return round(sum_of_means / card->maps * 1e10) / 1e10;
}

static Interval interval_of(const Tally *tally, const Scorecard *card, Measure measure) {
    g_autoptr(GArray) strata = scorecard_strata(card, measure, tally->seen);
    Interval interval = interval_of_mean((void *)strata->data, strata->len, tally->has_ceilings);
    if (interval.low < 0)
        interval.low = 0;
    if (tally->results->has_fixed_sum && interval.high > tally->most_total)
        interval.high = tally->most_total;
    return interval;
}

static void estimate(const Tally *tally, Placing *placing) {
    const Scorecard *card = &tally->cards[placing->entrant];
    placing->score_interval = placing->share_interval = placing->win_interval =
        (Interval){NAN, NAN};
    placing->share = NAN;
    if (placing->games == 0)
        return;
    placing->maps = card->maps;
    placing->deals = (int)card->deals->len;
    bool is_even;
    placing->score = mean_over_maps(card, MEASURE_SCORE, &is_even);
    if (is_even)
        placing->score = placing->total / placing->games;
    placing->score_interval = interval_of(tally, card, MEASURE_SCORE);
    if (tally->has_ceilings) {
        placing->share = mean_over_maps(card, MEASURE_SHARE, &is_even);
        placing->share_interval = interval_of(tally, card, MEASURE_SHARE);
    }
    Samples wins = {0};
    for (size_t deal = 0; deal < card->deals->len; deal++)
        samples_add(&wins, scorecard_deal(card, deal)->wins);
    placing->win_share /= placing->games;
    placing->win_interval = interval_of_wins(placing->win_share, &wins, placing->games);
}

static int compare_placings(const void *first, const void *second, void *context) {
    const Placing *one = first, *other = second;
    const Results *results = context;
    if (!one->games || !other->games)
        return !one->games - !other->games;
    double lead =
        results->rank_by == MEASURE_SHARE ? one->share - other->share : one->score - other->score;
    int order = (lead < 0) - (lead > 0);
    return results->fewer_is_better ? -order : order;
}

static void rank(const Tally *tally) {
    void *results = (void *)tally->results;
    size_t count = tally->results->entrant_count;
    Placing *first = tally->placings;
    g_qsort_with_data(first, (int)count, sizeof *first, compare_placings, results);
    for (Placing *placing = first; placing < first + count; placing++) {
        bool equal = placing > first && compare_placings(placing, placing - 1, results) == 0;
        placing->rank = equal ? placing[-1].rank : (int)(placing - first) + 1;
    }
}

// The last place past `reach` that one of the entrants from `from` to `to` is not shown to beat.
static size_t extend_reach(const Tally *tally, Comparison *comparison, size_t from, size_t to,
                           size_t reach) {
    const Placing *placings = tally->placings;
    for (size_t other = tally->results->entrant_count - 1; other > reach; other--)
        for (size_t place = from; placings[other].games && place <= to; place++)
            if (!comparison_shows_better(comparison, placings[place].entrant,
                                         placings[other].entrant))
                return other;
    return reach;
}

// Ranges are mutual when none ends before that of a better place, and each starts at the best place
// that reaches it. So only the places past the reach so far need a comparison.
static void find_level_places(const Tally *tally) {
    g_autoptr(Comparison) comparison = comparison_new(tally->results, tally->cards);
    Placing *placings = tally->placings;
    size_t count = tally->results->entrant_count, reach = 0, best = 0;
    for (size_t from = 0, to = 0; from < count; from = ++to) {
        while (to + 1 < count && placings[to + 1].rank == placings[from].rank)
            to++;
        reach = extend_reach(tally, comparison, from, to, MAX(reach, to));
        for (size_t place = from; place <= to; place++)
            placings[place].tied_to = placings[reach].rank;
        while (placings[best].tied_to < placings[from].rank)
            best++;
        for (size_t place = from; place <= to; place++) {
            placings[place].tied_from = placings[best].rank;
            placings[place].is_clear = best == reach;
        }
    }
}

Placing *standings_compute(const Results *results) {
    size_t count = results->entrant_count;
    if (count == 0)
        return NULL;
    g_autofree Scorecard *cards = g_new(Scorecard, count);
    for (size_t entrant = 0; entrant < count; entrant++)
        scorecard_init(&cards[entrant]);
    Tally tally = {.results = results,
                   .seen = {INFINITY, -INFINITY},
                   .placings = g_new0(Placing, count),
                   .cards = cards};
    EloFit *fit = elo_fit_new(count);
    GameResult game;
    for (size_t index = 0; index < results->game_count; index++) {
        if (!results->read(results->context, index, &game))
            continue;
        count_game(&tally, &game);
        add_meetings(fit, &game);
    }
    g_autofree double *ratings = elo_fit_solve(fit);
    elo_fit_free(fit);
    for (size_t entrant = 0; entrant < count; entrant++) {
        scorecard_close(&cards[entrant]);
        tally.placings[entrant].entrant = (int)entrant;
        tally.placings[entrant].elo = ratings[entrant];
        estimate(&tally, &tally.placings[entrant]);
    }
    rank(&tally);
    find_level_places(&tally);
    for (size_t entrant = 0; entrant < count; entrant++)
        scorecard_clear(&cards[entrant]);
    return tally.placings;
}

int standings_most_deals(const Placing *placings, size_t count) {
    int most = 0;
    for (size_t place = 0; place < count; place++)
        most = MAX(most, placings[place].deals);
    return most;
}
