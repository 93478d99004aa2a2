#include "client/screen/canvas/chart.h"

#include <math.h>

enum {
    LABEL_COLUMNS = 5,
    // A braille character has this many dots.
    DOT_COLUMNS = 2,
    DOT_ROWS = 4,
    BRAILLE_BLANK = 0x2800,
};

static void draw_axes(Area area) {
    int middle = area.height / 2;
    draw_fill(area_part(area, LABEL_COLUMNS - 1, 0, 1, area.height), DIM, GLYPH("│", "|"));
    draw(area, 0, 0, DIM, "100%%");
    draw(area, 1, middle, DIM, "50%%");
    draw(area, 2, area.height - 1, DIM, "0%%");
    for (int x = LABEL_COLUMNS; x < area.width; x += 2)
        draw(area, x, middle, DIM, "%s", GLYPH("─", "-"));
}

// Straight lines join the first few scores, which would otherwise be stairs.
static double mean_at(const void *source, int column, int columns) {
    const Curve *curve = source;
    if (curve->count >= (uint64_t)columns)
        return curve_at(curve, column, columns);
    double place = 1 + (double)(curve->count - 1) * column / (columns - 1);
    double before = curve_mean_after(curve, (uint64_t)floor(place));
    return before + (curve_mean_after(curve, (uint64_t)ceil(place)) - before) * fmod(place, 1);
}

typedef struct {
    const double *values;
    size_t count;
} Series;

static double value_at(const void *source, int column, int columns) {
    const Series *series = source;
    return series->values[lround((double)(series->count - 1) * column / (columns - 1))];
}

typedef double HeightAt(const void *source, int column, int columns);

// The caller frees the cells, each of which holds its dots as braille does.
static uint8_t *plot(HeightAt *height_at, const void *source, int width, int height) {
    static const uint8_t dots[DOT_ROWS][DOT_COLUMNS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    uint8_t *cells = g_malloc0_n((gsize)width, (gsize)height);
    for (int x = 0, before = 0; x < width * DOT_COLUMNS; x++) {
        double mean = height_at(source, x, width * DOT_COLUMNS);
        int now = (int)lround((1 - CLAMP(mean, 0, 1)) * (height * DOT_ROWS - 1));
        before = x ? before : now;
        for (int y = MIN(now, before + 1); y <= MAX(now, before - 1); y++)
            cells[y / DOT_ROWS * width + x / DOT_COLUMNS] |= dots[y % DOT_ROWS][x % DOT_COLUMNS];
        before = now;
    }
    return cells;
}

// With no source, only the axes.
static void draw_line(Area area, Style style, HeightAt *height_at, const void *source) {
    area.height -= area.height % 2 == 0; // so that a row lies at 50%
    draw_axes(area);
    Area field = area_part(area, LABEL_COLUMNS, 0, area.width, area.height);
    if (!source || field.width < 1 || field.height < 1)
        return;
    g_autofree uint8_t *cells = plot(height_at, source, field.width, field.height);
    for (int index = 0; index < field.width * field.height; index++) {
        char braille[8] = "";
        g_unichar_to_utf8(BRAILLE_BLANK + cells[index], braille);
        if (cells[index])
            draw(field, index % field.width, index / field.width, style, "%s", GLYPH(braille, "*"));
    }
}

void draw_chart(Area area, Style style, const Curve *curve) {
    draw_line(area, style, mean_at, curve->count ? curve : NULL);
}

void draw_series(Area area, Style style, const double *values, size_t count, size_t marked) {
    draw_line(area_part(area, 0, 0, area.width, area.height - 1), style, value_at,
              &(Series){values, count});
    int across = (int)marked * (area.width - LABEL_COLUMNS - 1) / MAX((int)count - 1, 1);
    draw(area, LABEL_COLUMNS + across, area.height - 1, ACCENT, "^");
}
