// Whether one entrant's lead over another is more than luck.
#pragma once

#include "common/results/scorecard.h"

enum {
    FEWEST_TELLING_DEALS = 3, // with fewer, nobody is told from anybody
    // Fewer equal differences than this are common by luck, though their spread is zero.
    FEWEST_EQUAL_LEADS = 5,
};

typedef struct Comparison Comparison;

// It points to the results and to their closed scorecards, one for each entrant.
Comparison *comparison_new(const Results *results, const Scorecard *cards);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

// At a risk of 5%, in the measure that the results are ranked by. The time is that of reading the
// two scorecards once.
bool comparison_shows_better(Comparison *comparison, int entrant, int rival);
