#include "common/results/scorecard.h"

#include <math.h>

void scorecard_init(Scorecard *card) {
    *card = (Scorecard){.deals = g_array_new(false, false, sizeof(DealResult))};
}

void scorecard_clear(Scorecard *card) {
    g_clear_pointer(&card->deals, g_array_unref);
}

static void merge(DealResult *into, const DealResult *more) {
    into->games += more->games;
    double part = (double)more->games / into->games;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        into->means[measure] += part * (more->means[measure] - into->means[measure]);
    into->wins += part * (more->wins - into->wins);
}

void scorecard_add(Scorecard *card, const Results *results, const GameResult *game, int seat) {
    bool by_rival = results->pairings_have_own_deals && game->seat_count == 2;
    DealResult added = {.map = game->map,
                        .rival = by_rival ? game->seats[1 - seat].entrant : ANY_RIVAL,
                        .deal = game->deal,
                        .games = 1,
                        .means = {[MEASURE_SCORE] = game->seats[seat].score,
                                  [MEASURE_SHARE] = results_share(game, seat)},
                        .wins = results_win_share(game, seat),
                        .ceiling = game->ceiling};
    DealResult *last = card->deals->len ? scorecard_deal(card, card->deals->len - 1) : NULL;
    if (last && deal_result_compare(last, &added) == 0)
        merge(last, &added);
    else
        g_array_append_val(card->deals, added);
}

static int compare_deals(const void *one, const void *other) {
    return deal_result_compare(one, other);
}

void scorecard_close(Scorecard *card) {
    g_array_sort(card->deals, compare_deals);
    guint kept = 0;
    for (guint index = 0; index < card->deals->len; index++) {
        const DealResult *deal = scorecard_deal(card, index);
        DealResult *last = kept ? scorecard_deal(card, kept - 1) : NULL;
        card->maps += !last || last->map != deal->map;
        if (last && deal_result_compare(last, deal) == 0)
            merge(last, deal);
        else
            *scorecard_deal(card, kept++) = *deal;
    }
    g_array_set_size(card->deals, kept);
}

static int games_on_map(const Scorecard *card, size_t first) {
    int games = 0, map = scorecard_deal(card, first)->map;
    for (size_t at = first; at < card->deals->len && scorecard_deal(card, at)->map == map; at++)
        games += scorecard_deal(card, at)->games;
    return games;
}

GArray *scorecard_strata(const Scorecard *card, Measure measure, Interval bounds) {
    GArray *strata = g_array_new(false, true, sizeof(Stratum));
    double game_weight = 0;
    for (size_t index = 0; index < card->deals->len; index++) {
        const DealResult *deal = scorecard_deal(card, index);
        if (index == 0 || deal[-1].map != deal->map)
            game_weight = 1.0 / games_on_map(card, index) / card->maps;
        if (scorecard_starts_stratum(card, index))
            g_array_set_size(strata, strata->len + 1);
        Stratum *stratum = &g_array_index(strata, Stratum, strata->len - 1);
        samples_add(&stratum->samples, deal->means[measure]);
        stratum->weight += deal->games * game_weight;
        stratum->lowest = deal->ceiling > 0 ? 0 : bounds.low;
        double ceiling = measure == MEASURE_SHARE ? 1 : deal->ceiling;
        stratum->highest = deal->ceiling > 0 ? fmax(stratum->highest, ceiling) : bounds.high;
    }
    return strata;
}
