// Draws running means from 0 to 100%, with a dashed line at 50.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "common/results/curve.h"

// Plain data. The curves hold shares from 0 to 1, and are equally long.
typedef struct {
    const char *measure; // such as "share of the points"
    const char *unit;    // such as "rounds"
    size_t count;
    const Curve *curves;
    const char *const *names;
} Plot;

// Prints the first curve in characters.
void plot_print(const Plot *plot);
// Refuses a path that cannot be written, or holds something that is no picture, such as a bot.
bool plot_check_path(const char *path, GError **error);
bool plot_save_svg(const Plot *plot, const char *path, GError **error);
