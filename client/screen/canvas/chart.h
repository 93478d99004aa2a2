// The curve of a mean score, from 0 to 100%, with a dashed line at 50.
#pragma once

#include "client/screen/canvas/canvas.h"
#include "common/results/curve.h"

// The scores are from 0 to 1.
void draw_chart(Area area, Style style, const Curve *curve);
