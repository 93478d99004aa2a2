// 95% intervals. Games that share a deal are not independent, so a sample is always one deal's
// mean.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Plain data; all zeros is no samples.
typedef struct {
    int count;
    double mean;
    double squares; // the sum of squared distances from the mean
} Samples;

typedef struct {
    double low, high;
} Interval;

void samples_add(Samples *samples, double value);

// Half the width of the interval of the mean over maps, given each map's samples; NAN if there are
// too few. Maps are chosen and not drawn, so their differences count as chance only when some map
// has a single deal.
double interval_margin(const Samples *maps, size_t map_count);

// Whether the samples, which are differences between two entrants, show that one is the better.
bool interval_excludes_zero(const Samples *maps, size_t map_count);

// Wilson's interval for a share of wins. The games count for as many independent ones as the spread
// between deals supports: no fewer than the deals, and no more than the games.
Interval interval_of_share(double share, const Samples *deals, int games);
