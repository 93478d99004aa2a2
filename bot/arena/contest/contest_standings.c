#include "bot/arena/contest/contest_standings.h"

#include <math.h>

#include "common/results/elo.h"

// One entrant's games on one deal of one map.
typedef struct {
    int games;
    double score, wins;
} DealSum;

typedef struct {
    const Contest *contest;
    size_t count;
    Placing *placings; // by entrant, until they are sorted
    DealSum *sums;     // by entrant, map and deal
} Tally;

static DealSum *sums_of(const Tally *tally, int entrant, size_t map) {
    const Contest *contest = tally->contest;
    return &tally->sums[((size_t)entrant * contest->maps->len + map) * (size_t)contest->deals];
}

static void count_game(Tally *tally, const Matchup *matchup) {
    for (int seat = 0; seat < matchup->seat_count; seat++) {
        const Seating *seating = &matchup->seats[seat];
        if (seating->fills_in)
            continue;
        double share = matchup_win_share(matchup, seat);
        Placing *placing = &tally->placings[seating->entrant];
        placing->games++;
        placing->faults += seating->fault != FAULT_NONE;
        placing->wins += share == 1;
        placing->ties += share > 0 && share < 1;
        placing->score += seating->score;
        placing->win_share += share;
        DealSum *sum = &sums_of(tally, seating->entrant, (size_t)matchup->map)[matchup->deal];
        *sum = (DealSum){sum->games + 1, sum->score + seating->score, sum->wins + share};
    }
}

// For each map, the entrant's mean on each deal, less the rival's if that is not -1.
static Samples *sample_scores(const Tally *tally, int entrant, int rival) {
    Samples *maps = g_new0(Samples, tally->contest->maps->len);
    for (size_t map = 0; map < tally->contest->maps->len; map++) {
        const DealSum *own = sums_of(tally, entrant, map);
        const DealSum *theirs = rival < 0 ? NULL : sums_of(tally, rival, map);
        for (int deal = 0; deal < tally->contest->deals; deal++)
            samples_add(&maps[map], own[deal].score / own[deal].games -
                                        (theirs ? theirs[deal].score / theirs[deal].games : 0));
    }
    return maps;
}

// The two seats of a two-seat game share a fixed sum.
static double highest_score(const Contest *contest) {
    double highest = contest->game->max_seats == 2 ? 0 : INFINITY;
    for (size_t index = 0; isfinite(highest) && index < contest->matchups->len; index++) {
        const Seating *seats = contest_matchup(contest, index)->seats;
        highest = fmax(highest, seats[0].score + seats[1].score);
    }
    return highest;
}

static void estimate(const Tally *tally, Placing *placing, double highest) {
    const Contest *contest = tally->contest;
    placing->score /= placing->games;
    placing->win_share /= placing->games;
    g_autofree Samples *scores = sample_scores(tally, placing->entrant, -1);
    double margin = interval_margin(scores, contest->maps->len);
    placing->score_interval = isnan(margin) ? (Interval){NAN, NAN}
                                            : (Interval){fmax(placing->score - margin, 0),
                                                         fmin(placing->score + margin, highest)};
    Samples wins = {0};
    const DealSum *sums = sums_of(tally, placing->entrant, 0);
    for (size_t deal = 0; deal < contest->maps->len * (size_t)contest->deals; deal++)
        samples_add(&wins, sums[deal].wins / sums[deal].games);
    placing->win_interval = interval_of_share(placing->win_share, &wins, placing->games);
}

// A game of many seats counts as a meeting of every two.
static void add_meetings(EloFit *fit, const Matchup *matchup) {
    const Seating *end = matchup->seats + matchup->seat_count;
    for (const Seating *one = matchup->seats; one < end; one++)
        for (const Seating *other = one + 1; other < end; other++)
            if (!one->fills_in || !other->fills_in)
                elo_fit_add(fit, one->entrant, other->entrant,
                            one->rank == other->rank ? 0.5 : one->rank < other->rank);
}

static void rate(Tally *tally) {
    const Contest *contest = tally->contest;
    EloFit *fit = elo_fit_new(tally->count);
    for (size_t index = 0; index < contest->matchups->len; index++)
        add_meetings(fit, contest_matchup(contest, index));
    g_autofree double *ratings = elo_fit_solve(fit);
    elo_fit_free(fit);
    bool meet = contest_matchup(contest, 0)->seat_count > 1;
    for (size_t entrant = 0; entrant < tally->count; entrant++)
        tally->placings[entrant].elo = meet ? ratings[entrant] : NAN;
}

static int compare_scores(const void *first, const void *second, void *game) {
    double one = ((const Placing *)first)->score, other = ((const Placing *)second)->score;
    int order = (one < other) - (one > other);
    return ((const Game *)game)->fewer_is_better ? -order : order;
}

static bool can_tell_apart(const Tally *tally, const Placing *one, const Placing *other) {
    if (one->rank == other->rank)
        return false;
    g_autofree Samples *differences = sample_scores(tally, one->entrant, other->entrant);
    return interval_excludes_zero(differences, tally->contest->maps->len);
}

static void rank(Tally *tally) {
    Placing *first = tally->placings, *last = first + tally->count - 1;
    g_qsort_with_data(first, (int)tally->count, sizeof *first, compare_scores,
                      (void *)tally->contest->game);
    for (Placing *placing = first; placing <= last; placing++) {
        bool equal = placing > first && placing->score == placing[-1].score;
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

Placing *contest_standings(const Contest *contest) {
    size_t count = contest->entrants->len;
    g_autofree DealSum *sums = g_new0(DealSum, count * contest->maps->len * (size_t)contest->deals);
    Tally tally = {contest, count, g_new0(Placing, count), sums};
    for (size_t index = 0; index < contest->matchups->len; index++)
        count_game(&tally, contest_matchup(contest, index));
    double highest = highest_score(contest);
    for (size_t entrant = 0; entrant < count; entrant++) {
        tally.placings[entrant].entrant = (int)entrant;
        estimate(&tally, &tally.placings[entrant], highest);
    }
    rate(&tally);
    rank(&tally);
    return tally.placings;
}
