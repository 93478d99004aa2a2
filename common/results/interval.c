#include "common/results/interval.h"

#include <glib.h>
#include <math.h>

static const double NORMAL_QUANTILE = 1.959964;

// Fewer equal differences than this are common by luck, though their spread is zero.
enum {
    FEWEST_UNANIMOUS_DEALS = 5
};

void samples_add(Samples *samples, double value) {
    double distance = value - samples->mean;
    samples->count++;
    samples->mean += distance / samples->count;
    samples->squares += distance * (value - samples->mean);
}

// The 97.5% point of Student's t: a table, and then Fisher's series.
static double student_quantile(double freedom) {
    static const double table[] = {12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262};
    size_t whole = (size_t)fmax(freedom + 1e-9, 1);
    if (whole <= G_N_ELEMENTS(table))
        return table[whole - 1];
    double inverse = 1 / (double)whole;
    return NORMAL_QUANTILE + inverse * (2.37227 + inverse * (2.82250 + inverse * 2.55585));
}

static double variance_of_mean(const Samples *samples) {
    return samples->squares / (samples->count - 1) / samples->count;
}

static double plain_margin(const Samples *samples) {
    if (samples->count < 2)
        return NAN;
    return student_quantile(samples->count - 1) * sqrt(variance_of_mean(samples));
}

static Samples means_of(const Samples *maps, size_t map_count) {
    Samples means = {0};
    for (size_t map = 0; map < map_count; map++)
        samples_add(&means, maps[map].mean);
    return means;
}

double interval_margin(const Samples *maps, size_t map_count) {
    double variance = 0, unsteadiness = 0;
    for (size_t map = 0; map < map_count; map++) {
        if (maps[map].count < 2) {
            Samples means = means_of(maps, map_count);
            return plain_margin(&means);
        }
        double part = variance_of_mean(&maps[map]);
        variance += part;
        unsteadiness += part * part / (maps[map].count - 1);
    }
    if (unsteadiness == 0)
        return 0;
    double freedom = variance * variance / unsteadiness; // Welch and Satterthwaite's
    return student_quantile(freedom) * sqrt(variance) / (double)map_count;
}

bool interval_excludes_zero(const Samples *maps, size_t map_count) {
    double margin = interval_margin(maps, map_count);
    int deals = 0;
    for (size_t map = 0; map < map_count; map++)
        deals += maps[map].count;
    if (margin == 0 && deals < FEWEST_UNANIMOUS_DEALS)
        return false;
    return fabs(means_of(maps, map_count).mean) > margin + 1e-9;
}

Interval interval_of_share(double share, const Samples *deals, int games) {
    double spread = share * (1 - share);
    double margin = plain_margin(deals);
    double worth = deals->count;
    if (margin > 0)
        worth = CLAMP(spread * pow(NORMAL_QUANTILE / margin, 2), worth, games);
    double pull = NORMAL_QUANTILE * NORMAL_QUANTILE / worth;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = sqrt(pull * spread + pull * pull / 4) / (1 + pull);
    return (Interval){fmax(centre - reach, 0), fmin(centre + reach, 1)};
}
