// The running mean of a series of scores, kept in constant memory for drawing as a curve.
#pragma once

#include <stdint.h>

enum {
    CURVE_POINTS = 1024
};

// Plain data; all zeros is an empty curve.
typedef struct {
    uint64_t count;
    double sum;
    int halvings;               // the points are 2^halvings scores apart
    double means[CURVE_POINTS]; // after 1, 2, 3... times that many scores
} Curve;

void curve_add(Curve *curve, double score);

// The mean of the first `count` scores, from 1 to curve->count; 0 for an empty curve. It is exact
// up to CURVE_POINTS scores and at the last, and otherwise that of the kept point before it.
double curve_mean_after(const Curve *curve, uint64_t count);

// The mean to draw in a column, from 0 to columns - 1, when the curve fills all the columns.
double curve_at(const Curve *curve, int column, int columns);
