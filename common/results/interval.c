#include "common/results/interval.h"

#include <glib.h>
#include <math.h>

static const double NORMAL_QUANTILE = 1.959964;
// About the least that covers the true mean as often as promised: see make bench-coverage.
static const double IMAGINED_DEALS = 0.4;

void samples_add(Samples *samples, double value) {
    double distance = value - samples->mean;
    samples->count++;
    samples->mean += distance / samples->count;
    samples->squares += distance * (value - samples->mean);
}

// The 97.5% point of Student's t: a table, and then Fisher's series.
static double student_quantile(double freedom) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
    double whole = floor(fmax(freedom + 1e-9, 1));
    if (whole <= (int)G_N_ELEMENTS(table))
        return table[(int)whole - 1];
    double inverse = 1 / whole;
    return NORMAL_QUANTILE + inverse * (2.37227 + inverse * (2.82250 + inverse * 2.55585));
}

// What stands for the spread of the strata with one sample: the spread between them, or for a lone
// one that within the others.
static Samples spread_for_singles(const Stratum *strata, size_t count) {
    Samples singles = {0}, within = {.count = 1};
    for (const Stratum *stratum = strata; stratum < strata + count; stratum++) {
        if (stratum->samples.count == 1)
            samples_add(&singles, stratum->samples.mean);
        within.count += stratum->samples.count - 1;
        within.squares += stratum->samples.squares;
    }
    return singles.count > 1 ? singles : within;
}

Estimate estimate_mean(Stratum *strata, size_t count) {
    Samples stand_in = spread_for_singles(strata, count);
    Estimate estimate = {0};
    double of_singles = 0, unsteadiness = 0;
    for (Stratum *stratum = strata; stratum < strata + count; stratum++) {
        int size = stratum->samples.count;
        const Samples *spread = size > 1 ? &stratum->samples : &stand_in;
        stratum->variance =
            stratum->weight * stratum->weight * spread->squares / MAX(spread->count - 1, 1) / size;
        estimate.count += size;
        estimate.mean += stratum->weight * stratum->samples.mean;
        estimate.variance += stratum->variance;
        if (size > 1)
            unsteadiness += stratum->variance * stratum->variance / (size - 1);
        else
            of_singles += stratum->variance;
    }
    unsteadiness += of_singles * of_singles / MAX(stand_in.count - 1, 1);
    // Welch and Satterthwaite's.
    estimate.freedom = unsteadiness > 0 ? estimate.variance * estimate.variance / unsteadiness
                                        : estimate.count - 1;
    if (estimate.count < 2)
        estimate.variance = NAN;
    return estimate;
}

double estimate_margin(const Estimate *estimate) {
    return student_quantile(estimate->freedom) * sqrt(estimate->variance);
}

// `side` is -1 for the low end, and 1 for the high.
static double find_end(const Stratum *strata, size_t count, const Estimate *estimate,
                       bool are_certain, int side) {
    double imagined = IMAGINED_DEALS / (estimate->count + IMAGINED_DEALS);
    double way = 0, variance = estimate->variance;
    for (const Stratum *stratum = strata; stratum < strata + count; stratum++) {
        double bound = side < 0 ? stratum->lowest : stratum->highest;
        double part = stratum->weight * (bound - stratum->samples.mean);
        way += part;
        variance += imagined * part * part / stratum->samples.count;
    }
    double quantile = are_certain ? NORMAL_QUANTILE : student_quantile(estimate->freedom);
    double reach = imagined * fabs(way) + quantile * sqrt((1 - imagined) * variance);
    return estimate->mean + side * (are_certain ? fmin(reach, fabs(way)) : reach);
}

Interval interval_of_mean(Stratum *strata, size_t count, bool are_certain) {
    Estimate estimate = estimate_mean(strata, count);
    if (isnan(estimate.variance))
        return (Interval){NAN, NAN};
    return (Interval){find_end(strata, count, &estimate, are_certain, -1),
                      find_end(strata, count, &estimate, are_certain, 1)};
}

Interval interval_of_wins(double share, const Samples *deals, int games) {
    double spread = share * (1 - share);
    Estimate estimate = estimate_mean(&(Stratum){.samples = *deals, .weight = 1}, 1);
    double margin = estimate_margin(&estimate);
    double worth = deals->count;
    if (margin > 0)
        worth = CLAMP(spread * pow(NORMAL_QUANTILE / margin, 2), worth, games);
    double pull = NORMAL_QUANTILE * NORMAL_QUANTILE / worth;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * spread + pull * pull / 4) / (1 + pull);
    return (Interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}
