#include "common/results/comparison.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_UNOPPOSED_LEADS = 6 // the sign test: equals have them less than 5% of the time
};

static const double NO_DIFFERENCE = 1e-9;

// One entrant's games against one rival on one map, and their part in its standard error.
typedef struct {
    int rival, map;
    double error;
} Meeting;

// An entrant's figure by itself, for pairings that have their own deals.
typedef struct {
    Estimate estimate;
    GArray *meetings; // in the order of rival and map
} Unpaired;

struct Comparison {
    const Results *results;
    const Scorecard *cards;
    Stratum *differences; // room for each map
    Unpaired *unpaired;   // by entrant; NULL where deals are shared
};

static int compare_meetings(const void *first, const void *second) {
    const Meeting *one = first, *other = second;
    return one->rival != other->rival ? one->rival - other->rival : one->map - other->map;
}

static Unpaired measure_alone(const Scorecard *card, Measure measure) {
    g_autoptr(GArray) strata = scorecard_strata(card, measure, (Interval){0, 0});
    Unpaired own = {estimate_mean((void *)strata->data, strata->len),
                    g_array_sized_new(false, false, sizeof(Meeting), strata->len)};
    for (size_t index = 0; index < card->deals->len; index++) {
        if (!scorecard_starts_stratum(card, index))
            continue;
        const DealResult *deal = scorecard_deal(card, index);
        Meeting meeting = {deal->rival, deal->map,
                           sqrt(g_array_index(strata, Stratum, own.meetings->len).variance)};
        g_array_append_val(own.meetings, meeting);
    }
    g_array_sort(own.meetings, compare_meetings);
    return own;
}

Comparison *comparison_new(const Results *results, const Scorecard *cards) {
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){results, cards, g_new(Stratum, results->map_count), NULL};
    if (results->pairings_have_own_deals)
        comparison->unpaired = g_new(Unpaired, results->entrant_count);
    for (size_t entrant = 0; comparison->unpaired && entrant < results->entrant_count; entrant++)
        comparison->unpaired[entrant] = measure_alone(&cards[entrant], results->rank_by);
    return comparison;
}

void comparison_free(Comparison *comparison) {
    for (size_t at = 0; comparison->unpaired && at < comparison->results->entrant_count; at++)
        g_array_unref(comparison->unpaired[at].meetings);
    g_free(comparison->unpaired);
    g_free(comparison->differences);
    g_free(comparison);
}

static double lead_of(const Comparison *comparison, double own, double theirs) {
    return comparison->results->fewer_is_better ? theirs - own : own - theirs;
}

static bool is_above_zero(const Estimate *lead) {
    if (lead->count < FEWEST_TELLING_DEALS)
        return false;
    double margin = estimate_margin(lead);
    return lead->mean > margin + NO_DIFFERENCE &&
           (margin > NO_DIFFERENCE || lead->count >= FEWEST_EQUAL_LEADS);
}

static bool leads_on_shared_deals(Comparison *comparison, const Scorecard *own,
                                  const Scorecard *theirs) {
    Measure measure = comparison->results->rank_by;
    Stratum *differences = comparison->differences;
    size_t maps = 0;
    int last_map = -1, ahead = 0, behind = 0;
    for (size_t mine = 0, other = 0; mine < own->deals->len && other < theirs->deals->len;) {
        const DealResult *one = scorecard_deal(own, mine), *two = scorecard_deal(theirs, other);
        int order = deal_result_compare(one, two);
        mine += order <= 0;
        other += order >= 0;
        if (order != 0)
            continue;
        if (one->map != last_map)
            differences[maps++] = (Stratum){0};
        last_map = one->map;
        double lead = lead_of(comparison, one->means[measure], two->means[measure]);
        samples_add(&differences[maps - 1].samples, lead);
        ahead += lead > NO_DIFFERENCE;
        behind += lead < -NO_DIFFERENCE;
    }
    for (size_t map = 0; map < maps; map++)
        differences[map].weight = 1 / (double)maps;
    Estimate lead = estimate_mean(differences, maps);
    return (behind == 0 && ahead >= FEWEST_UNOPPOSED_LEADS) || is_above_zero(&lead);
}

static double error_against(const Unpaired *own, int rival, size_t map) {
    const Meeting *meeting = bsearch(&(Meeting){rival, (int)map, 0}, own->meetings->data,
                                     own->meetings->len, sizeof(Meeting), compare_meetings);
    return meeting ? meeting->error : 0;
}

// The two figures are independent but for the games between the two, where one's luck is the
// other's loss.
static bool leads_on_own_deals(const Comparison *comparison, int entrant, int rival) {
    const Unpaired *own = &comparison->unpaired[entrant], *theirs = &comparison->unpaired[rival];
    Estimate lead = {.count = MIN(own->estimate.count, theirs->estimate.count),
                     .mean = lead_of(comparison, own->estimate.mean, theirs->estimate.mean),
                     .variance = own->estimate.variance + theirs->estimate.variance,
                     .freedom = fmin(own->estimate.freedom, theirs->estimate.freedom)};
    for (size_t map = 0; lead.count > 0 && map < comparison->results->map_count; map++)
        lead.variance += 2 * error_against(own, rival, map) * error_against(theirs, entrant, map);
    return is_above_zero(&lead);
}

bool comparison_shows_better(Comparison *comparison, int entrant, int rival) {
    if (comparison->unpaired)
        return leads_on_own_deals(comparison, entrant, rival);
    return leads_on_shared_deals(comparison, &comparison->cards[entrant],
                                 &comparison->cards[rival]);
}
