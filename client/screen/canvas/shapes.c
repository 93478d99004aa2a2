#include "client/screen/canvas/shapes.h"

#include <math.h>

Area draw_box(Area area, Style style, const char *title) {
    int right = area.width - 1, bottom = area.height - 1;
    draw_fill(area, style & ON(0xFF), " ");
    draw_fill(area_part(area, 0, 0, area.width, 1), style, GLYPH("─", "-"));
    draw_fill(area_part(area, 0, bottom, area.width, 1), style, GLYPH("─", "-"));
    draw_fill(area_part(area, 0, 0, 1, area.height), style, GLYPH("│", "|"));
    draw_fill(area_part(area, right, 0, 1, area.height), style, GLYPH("│", "|"));
    draw(area, 0, 0, style, "%s", GLYPH("╭", "+"));
    draw(area, right, 0, style, "%s", GLYPH("╮", "+"));
    draw(area, 0, bottom, style, "%s", GLYPH("╰", "+"));
    draw(area, right, bottom, style, "%s", GLYPH("╯", "+"));
    if (title)
        draw(area_inset(area, 2, 0), 0, 0, (style & ~(Style)DIM) | BOLD, " %s ", title);
    return area_inset(area, 1, 1);
}

Area draw_dialog(Area area, int width, int height, const char *title) {
    // The margin also keeps half of a wide character from showing at the edge.
    Area outside = area_centred(area, width + 8, height + 4);
    draw_fill(outside, PLAIN, " ");
    return area_inset(draw_box(area_inset(outside, 1, 0), INK_CYAN, title), 2, 1);
}

void draw_button(Area area, Style style, Key key, const char *label) {
    Area inside = draw_box(area, style & ~(Style)INVERSE, NULL);
    draw_fill(inside, style, " ");
    draw_centred(inside, inside.height / 2, style, "%s", label);
    canvas_click_area(area, key);
}

void draw_meter(Area area, Style style, double fraction) {
    int filled = fraction > 0 ? (int)lround(MIN(fraction, 1) * area.width) : 0;
    draw_fill(area, DIM, GLYPH("─", "-"));
    draw_fill(area_part(area, 0, 0, filled, 1), style, GLYPH("━", "="));
}

// The end of the line that starts at `start`.
static const char *line_end(const char *start, int width) {
    const char *at = start, *last_space = NULL;
    for (int used = 0; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_strndup(at, (gsize)(g_utf8_next_char(at) - at));
        if (*at == ' ')
            last_space = at;
        used += *at & 0x80 ? canvas_width(character) : 1;
        if (used > width && at > start)
            return last_space ? last_space : at;
    }
    return at;
}

static GPtrArray *wrap_text(const char *text, int width) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *start = valid; *start;) {
        const char *end = line_end(start, width);
        g_ptr_array_add(lines, g_strndup(start, (gsize)(end - start)));
        start = end + (*end == ' ' || *end == '\n');
    }
    return lines;
}

int paragraph_rows(const char *text, int width) {
    g_autoptr(GPtrArray) lines = wrap_text(text, width);
    return (int)lines->len;
}

int draw_paragraph(Area area, int y, Style style, const char *text) {
    g_autoptr(GPtrArray) lines = wrap_text(text, area.width);
    for (guint index = 0; index < lines->len; index++)
        draw(area, 0, y++, style, "%s", (const char *)lines->pdata[index]);
    return y;
}

void draw_picture(Area area, int x, int y, Style style, const char *const *pixels) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"}, *const marks[] = {" ", "\"", "o",
                                                                                "8"};
    for (; *pixels; pixels += pixels[1] ? 2 : 1) {
        const char *upper = pixels[0], *lower = pixels[1];
        g_autoptr(GString) row = g_string_new("");
        for (size_t column = 0; upper[column]; column++) {
            int halves = (upper[column] == '#') + 2 * (lower && lower[column] == '#');
            g_string_append(row, GLYPH(blocks[halves], marks[halves]));
        }
        draw(area, x, y++, style, "%s", row->str);
    }
}

enum {
    FONT_ROWS = 5,
    FONT_ADVANCE = 4,
};

static const char font_characters[] = "0123456789ALOPR";
static const char *const font[FONT_ROWS] = {
    "###  #  ### ### # # ### ### ### ### ###  #  #    #  ##  ##  ",
    "# # ##    #   # # # #   #     # # # # # # # #   # # # # # # ",
    "# #  #  ###  ## ### ### ###   # ### ### ### #   # # ##  ##  ",
    "# #  #  #     #   #   # # #   # # #   # # # #   # # #   # # ",
    "### ### ### ###   # ### ###   # ### ### # # ###  #  #   # # ",
};

void draw_banner(Area area, int y, Style style, const char *text) {
    int x = (area.width - (int)strlen(text) * FONT_ADVANCE + 1) / 2;
    if (!canvas_has_unicode()) {
        draw_centred(area, y + 1, style | BOLD, "%s", text);
        return;
    }
    for (; *text; text++, x += FONT_ADVANCE) {
        const char *known = strchr(font_characters, *text);
        char rows[FONT_ROWS][FONT_ADVANCE] = {0};
        for (int row = 0; known && row < FONT_ROWS; row++)
            memcpy(rows[row], font[row] + (known - font_characters) * FONT_ADVANCE,
                   FONT_ADVANCE - 1);
        draw_picture(area, x, y, style,
                     (const char *[]){rows[0], rows[1], rows[2], rows[3], rows[4], NULL});
    }
}

Ink seat_ink(int seat) {
    static const Ink inks[] = {INK_CYAN,   INK_MAGENTA, INK_YELLOW, INK_BLUE,
                               INK_ORANGE, INK_GREEN,   INK_RED,    INK_STONE};
    return inks[(size_t)MAX(seat, 0) % G_N_ELEMENTS(inks)];
}
