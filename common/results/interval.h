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

// The samples of one map, or of one rival on it. Maps and rivals are chosen and not drawn, so their
// differences count as chance only among those that have a single sample.
typedef struct {
    Samples samples;        // at least one
    double weight;          // in the whole mean; they add up to 1
    double lowest, highest; // that a sample can be
    double variance;        // its part in that of the whole mean; set by estimate_mean
} Stratum;

typedef struct {
    int count; // of samples
    double mean;
    double variance; // of the mean; NAN with fewer than two samples
    double freedom;  // its degrees, for Student's t
} Estimate;

typedef struct {
    double low, high;
} Interval;

void samples_add(Samples *samples, double value);

Estimate estimate_mean(Stratum *strata, size_t count);
// Half the width of Student's interval.
double estimate_margin(const Estimate *estimate);

// For skewed scores, where a few deals often miss the rare disaster or triumph: each end is found
// as if a part of one more deal had given the score at that bound. Bounds that are not
// `are_certain` are only the extremes seen so far, so the interval is wider and may pass them. It
// is NAN with fewer than two samples.
Interval interval_of_mean(Stratum *strata, size_t count, bool are_certain);

// Wilson's interval for a share of wins. The games count for as many independent ones as the spread
// between deals supports: no fewer than the deals, and no more than the games.
Interval interval_of_wins(double share, const Samples *deals, int games);
