#include "common/results/curve.h"

#include <glib.h>

static void drop_every_other_point(Curve *curve) {
    for (int point = 0; point < CURVE_POINTS / 2; point++)
        curve->means[point] = curve->means[2 * point + 1];
    curve->halvings++;
}

void curve_add(Curve *curve, double score) {
    curve->count++;
    curve->sum += score;
    if (curve->count > (uint64_t)CURVE_POINTS << curve->halvings)
        drop_every_other_point(curve);
    uint64_t points = curve->count >> curve->halvings;
    if (points << curve->halvings == curve->count)
        curve->means[points - 1] = curve->sum / (double)curve->count;
}

double curve_mean_after(const Curve *curve, uint64_t count) {
    if (curve->count == 0)
        return 0;
    if (count >= curve->count)
        return curve->sum / (double)curve->count;
    return curve->means[MAX(count >> curve->halvings, 1) - 1];
}

double curve_at(const Curve *curve, int column, int columns) {
    uint64_t width = (uint64_t)columns;
    return curve_mean_after(curve, (curve->count * (uint64_t)(column + 1) + width - 1) / width);
}
