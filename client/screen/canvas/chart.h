// A curve from 0 to 100%, with a dashed line at 50.
#pragma once

#include "client/screen/canvas/canvas.h"
#include "common/results/curve.h"

// The running mean of scores that are from 0 to 1.
void draw_chart(Area area, Style style, const Curve *curve);
// Values from 0 to 1 as they are. The area's last row points at one of them.
void draw_series(Area area, Style style, const double *values, size_t count, size_t marked);
