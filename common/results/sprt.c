#include "common/results/sprt.h"

#include <math.h>
#include <stdbool.h>

// Each ratio is the fortune of a gambler who bets a fixed stake on a claim, deal after deal. If the
// claim is false, the chance that such fortunes ever grow 40 times on average is at most 1 in 40.
static const double CONVINCING_RATIO = 40;
static const double STAKES[SPRT_STAKES] = {0.05, 0.1, 0.2, 0.4, 0.8, 1.6};

// Adds evidence that the mean of `excess` is above zero, and returns whether it now convinces.
static bool is_shown(double *log_ratios, double excess) {
    double sum = 0;
    for (int stake = 0; stake < SPRT_STAKES; stake++) {
        log_ratios[stake] += log1p(STAKES[stake] * excess);
        sum += exp(log_ratios[stake]);
    }
    return sum / SPRT_STAKES >= CONVINCING_RATIO;
}

SprtVerdict sprt_add(Sprt *sprt, double share) {
    double lead = share - 0.5, slack = SPRT_EVEN_PERCENT / 100.0;
    bool ahead = is_shown(sprt->log_ratios[0], lead);
    bool behind = is_shown(sprt->log_ratios[1], -lead);
    bool not_far_ahead = is_shown(sprt->log_ratios[2], slack - lead);
    bool not_far_behind = is_shown(sprt->log_ratios[3], slack + lead);
    if (ahead || behind)
        return ahead ? SPRT_FIRST_IS_BETTER : SPRT_SECOND_IS_BETTER;
    return not_far_ahead && not_far_behind ? SPRT_EVEN : SPRT_UNDECIDED;
}
