// One entrant's results, deal by deal: the samples that its figures are estimated from.
#pragma once

#include "common/results/interval.h"
#include "common/results/results.h"

enum {
    ANY_RIVAL = -1
};

// The entrant's games on one deal.
typedef struct {
    int map;
    int rival; // ANY_RIVAL unless each pairing has its own deals
    int deal;
    int games;
    double means[MEASURE_COUNT];
    double wins;    // the mean share of a win
    double ceiling; // of the map on this deal
} DealResult;

// Plain data that owns its arrays. Start it with scorecard_init, add the games, and close it.
typedef struct {
    GArray *deals; // of DealResult; once closed, one for each deal, in the order of their keys
    int maps;
} Scorecard;

void scorecard_init(Scorecard *card);
void scorecard_add(Scorecard *card, const Results *results, const GameResult *game, int seat);
void scorecard_close(Scorecard *card);
void scorecard_clear(Scorecard *card);

// A Stratum for each map and rival, in their order, weighted so that every map counts alike and
// every game on a map too. `bounds` are those of a score where maps have no ceiling. The caller
// unrefs the array.
GArray *scorecard_strata(const Scorecard *card, Measure measure, Interval bounds);

static inline DealResult *scorecard_deal(const Scorecard *card, size_t index) {
    return &g_array_index(card->deals, DealResult, index);
}

// By map, then rival, then deal.
static inline int deal_result_compare(const DealResult *one, const DealResult *other) {
    if (one->map != other->map)
        return one->map - other->map;
    return one->rival != other->rival ? one->rival - other->rival : one->deal - other->deal;
}

static inline bool scorecard_starts_stratum(const Scorecard *card, size_t index) {
    const DealResult *deal = scorecard_deal(card, index);
    return index == 0 || deal[-1].map != deal->map || deal[-1].rival != deal->rival;
}
