#include "bot/arena/output/plot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bot/arena/folder/own_files.h"
#include "common/base/error.h"

enum {
    TEXT_ROWS = 11,
    TEXT_COLUMNS = 64,

    SVG_LEFT = 64,
    SVG_TOP = 48,
    SVG_WIDTH = 640,
    SVG_HEIGHT = 320,
    SVG_RIGHT_MARGIN = 40,
    SVG_LEGEND_TOP = SVG_TOP + SVG_HEIGHT + 64,
    SVG_LINE_HEIGHT = 22,
};

// Okabe and Ito's colours, which colour-blind readers can tell apart.
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};

static void print_row(const Curve *curve, int row) {
    int percent = 100 * row / (TEXT_ROWS - 1);
    char cells[TEXT_COLUMNS + 1] = "";
    for (int column = 0; column < TEXT_COLUMNS; column++) {
        bool on_curve = lround(curve_at(curve, column, TEXT_COLUMNS) * (TEXT_ROWS - 1)) == row;
        cells[column] = (char)(on_curve ? '*' : percent == 50 && column % 2 == 0 ? '-' : ' ');
    }
    if (percent % 50 == 0)
        printf("%3d%% |%s\n", percent, g_strchomp(cells));
    else
        printf("     |%s\n", g_strchomp(cells));
}

void plot_print(const Plot *plot) {
    printf("Running mean of %s's %s:\n", plot->names[0], plot->measure);
    for (int row = TEXT_ROWS - 1; row >= 0; row--)
        print_row(&plot->curves[0], row);
    g_autofree char *axis = g_strnfill(TEXT_COLUMNS, '-');
    g_autofree char *end = g_strdup_printf("%" PRIu64 " %s", plot->curves[0].count, plot->unit);
    printf("     +%s\n      1%*s\n", axis, TEXT_COLUMNS - 1, end);
}

static void append_label(GString *svg, int x, int y, const char *anchor, const char *text) {
    g_autofree char *element = g_markup_printf_escaped(
        "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, text);
    g_string_append(svg, element);
}

static void append_axes(GString *svg, const Plot *plot) {
    g_autofree char *title = g_strdup_printf("Running mean of the %s", plot->measure);
    append_label(svg, SVG_LEFT, SVG_TOP - 20, "start", title);
    for (int percent = 0; percent <= 100; percent += 25) {
        int y = SVG_TOP + SVG_HEIGHT * (100 - percent) / 100;
        const char *style =
            percent == 50 ? "stroke=\"#555\" stroke-dasharray=\"6 6\"" : "stroke=\"#ddd\"";
        g_string_append_printf(svg, "<line x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\" %s/>\n",
                               SVG_LEFT, y, SVG_LEFT + SVG_WIDTH, y, style);
        g_autofree char *label = g_strdup_printf("%d%%", percent);
        append_label(svg, SVG_LEFT - 8, y + 5, "end", label);
    }
    int below = SVG_TOP + SVG_HEIGHT + 24;
    g_autofree char *last = g_strdup_printf("%" PRIu64, plot->curves[0].count);
    append_label(svg, SVG_LEFT, below, "middle", "1");
    append_label(svg, SVG_LEFT + SVG_WIDTH / 2, below, "middle", plot->unit);
    append_label(svg, SVG_LEFT + SVG_WIDTH, below, "middle", last);
}

static void append_curve(GString *svg, const Plot *plot, size_t index) {
    const Curve *curve = &plot->curves[index];
    const char *colour = COLOURS[index % G_N_ELEMENTS(COLOURS)];
    int points = (int)CLAMP(curve->count, 2, SVG_WIDTH);
    g_string_append_printf(
        svg, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"", colour);
    for (int point = 0; point < points; point++)
        g_string_append_printf(svg, "%s%.1f,%.1f", point ? " " : "",
                               SVG_LEFT + (double)SVG_WIDTH * point / (points - 1),
                               SVG_TOP + SVG_HEIGHT * (1 - curve_at(curve, point, points)));
    int y = SVG_LEGEND_TOP + SVG_LINE_HEIGHT * (int)index;
    g_string_append_printf(
        svg, "\"/>\n<rect x=\"%d\" y=\"%d\" width=\"20\" height=\"4\" fill=\"%s\"/>\n", SVG_LEFT,
        y - 7, colour);
    g_autofree char *label = g_strdup_printf("%s: %.1f%%", plot->names[index],
                                             100 * curve_mean_after(curve, curve->count));
    append_label(svg, SVG_LEFT + 28, y, "start", label);
}

bool plot_save_svg(const Plot *plot, const char *path, GError **error) {
    g_autoptr(GString) svg = g_string_new("");
    g_string_printf(svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                    "font-family=\"sans-serif\" font-size=\"15\">\n"
                    "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                    SVG_LEFT + SVG_WIDTH + SVG_RIGHT_MARGIN,
                    SVG_LEGEND_TOP + SVG_LINE_HEIGHT * (int)plot->count);
    append_axes(svg, plot);
    for (size_t index = 0; index < plot->count; index++)
        append_curve(svg, plot, index);
    g_string_append(svg, "</svg>\n");
    return own_files_write_picture(path, svg->str, error);
}

static bool is_picture(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    size_t size = file ? g_mapped_file_get_length(file) : 0;
    return g_str_has_suffix(lower, ".svg") || (file && size == 0) ||
           (size > strlen("<svg") &&
            memcmp(g_mapped_file_get_contents(file), "<svg", strlen("<svg")) == 0);
}

bool plot_check_path(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!*path || (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) ||
        access(folder, W_OK) != 0)
        return error_failure(
            error, "Cannot write the plot to %s: that is no file in a writable folder.", path);
    return !exists || is_picture(path) ||
           error_usage(
               error,
               "--plot would replace %s, which is not a picture. Give a name that ends in .svg.",
               path);
}
