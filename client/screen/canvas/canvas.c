#include "client/screen/canvas/canvas.h"

#include <curses.h>
#include <wchar.h>

#include "common/base/text.h"

enum {
    INK_MASK = 0xFF,
    RICH_PALETTE = 256,
    BASIC_PALETTE = 8,
};

typedef struct {
    Area area;
    Key key;
} ClickArea;

// Curses has one screen, so there is one canvas.
static struct {
    bool unicode, emoji, emoji_off, colour;
    GArray *click_areas;
    int next_frame_ms;
    bool has_cursor;
    int cursor_x, cursor_y;
} canvas;

// Middle tones, which can be read on dark and light backgrounds alike.
static const struct {
    short rich, basic;
} palette[INK_COUNT] = {
    [INK_DEFAULT] = {-1, -1},
    [INK_RED] = {167, COLOR_RED},
    [INK_GREEN] = {35, COLOR_GREEN},
    [INK_YELLOW] = {178, COLOR_YELLOW},
    [INK_BLUE] = {33, COLOR_BLUE},
    [INK_MAGENTA] = {170, COLOR_MAGENTA},
    [INK_CYAN] = {37, COLOR_CYAN},
    [INK_ORANGE] = {208, COLOR_YELLOW},
    [INK_WHITE] = {231, COLOR_WHITE},
    [INK_BLACK] = {16, COLOR_BLACK},
    [INK_STONE] = {246, COLOR_WHITE},
    [INK_MEADOW] = {22, COLOR_BLACK},
    [INK_MEADOW_LIGHT] = {28, COLOR_GREEN},
    [INK_GRASS] = {118, COLOR_GREEN},
    [INK_BLOOD] = {124, COLOR_RED},
    [INK_SHADE] = {54, COLOR_MAGENTA},
};

void canvas_start(void) {
    const char *no_colour = g_getenv("NO_COLOR");
    canvas.unicode = g_get_charset(NULL);
    canvas.emoji =
        canvas.unicode && wcwidth(L'\U0001F411') == 2 && !g_str_equal(termname(), "linux");
    canvas.colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                    use_default_colors() == OK && COLORS >= BASIC_PALETTE;
    canvas.click_areas = g_array_new(false, false, sizeof(ClickArea));
}

void canvas_stop(void) {
    g_clear_pointer(&canvas.click_areas, g_array_unref);
}

bool canvas_has_unicode(void) {
    return canvas.unicode;
}

bool canvas_has_emoji(void) {
    return canvas.emoji && canvas.colour && !canvas.emoji_off;
}

void canvas_switch_emoji(void) {
    canvas.emoji_off = !canvas.emoji_off;
}

bool canvas_has_colour(void) {
    return canvas.colour;
}

Area canvas_begin(void) {
    erase();
    canvas_forget_click_areas();
    canvas.next_frame_ms = -1;
    canvas.has_cursor = false;
    return (Area){0, 0, COLS, LINES};
}

void canvas_show(void) {
    leaveok(stdscr, !canvas.has_cursor);
    move(canvas.cursor_y, canvas.cursor_x);
    curs_set(canvas.has_cursor);
    refresh();
}

void canvas_draw_again_in(int delay_ms) {
    if (canvas.next_frame_ms < 0 || delay_ms < canvas.next_frame_ms)
        canvas.next_frame_ms = MAX(delay_ms, 0);
}

int canvas_next_frame_ms(void) {
    return canvas.next_frame_ms;
}

void canvas_place_cursor(Area area, int x, int y) {
    canvas.has_cursor = true;
    canvas.cursor_x = area.x + x;
    canvas.cursor_y = area.y + y;
}

void canvas_click_area(Area area, Key key) {
    ClickArea click = {area, key};
    g_array_append_val(canvas.click_areas, click);
}

void canvas_forget_click_areas(void) {
    g_array_set_size(canvas.click_areas, 0);
}

Key canvas_key_at(int x, int y) {
    for (guint index = canvas.click_areas->len; index-- > 0;) {
        ClickArea click = g_array_index(canvas.click_areas, ClickArea, index);
        if (x >= click.area.x && x < click.area.x + click.area.width && y >= click.area.y &&
            y < click.area.y + click.area.height)
            return click.key;
    }
    return PRESS_NOTHING;
}

Area area_part(Area area, int x, int y, int width, int height) {
    int left = CLAMP(x, 0, area.width), right = CLAMP(x + width, left, area.width);
    int top = CLAMP(y, 0, area.height), bottom = CLAMP(y + height, top, area.height);
    return (Area){area.x + left, area.y + top, right - left, bottom - top};
}

Area area_centred(Area area, int width, int height) {
    return area_part(area, (area.width - width) / 2, (area.height - height) / 2, width, height);
}

Area area_inset(Area area, int across, int down) {
    return area_part(area, across, down, area.width - 2 * across, area.height - 2 * down);
}

static int colour_of(Style ink) {
    return COLORS >= RICH_PALETTE ? palette[ink & INK_MASK].rich : palette[ink & INK_MASK].basic;
}

static void use_style(Style style) {
    attr_t attributes = (style & BOLD ? A_BOLD : 0) | (style & DIM ? A_DIM : 0) |
                        (style & INVERSE ? A_REVERSE : 0) | (style & UNDERLINED ? A_UNDERLINE : 0);
    int pair = canvas.colour ? alloc_pair(colour_of(style), colour_of(style >> 8)) : 0;
    attr_set(attributes, (short)MAX(pair, 0), NULL);
}

// Only characters that this terminal can show. The caller frees it.
static wchar_t *printable(const char *text) {
    g_autofree char *plain = text_plain(text, G_MAXSIZE);
    g_autofree char *ascii = canvas.unicode ? NULL : g_str_to_ascii(plain, "C");
    wchar_t *wide = (wchar_t *)g_utf8_to_ucs4_fast(ascii ? ascii : plain, -1, NULL);
    wchar_t *kept = wide;
    for (const wchar_t *at = wide; *at; at++) {
        // Terminals disagree on the width of what joiners and variation selectors make.
        bool is_modifier = g_unichar_type((gunichar)*at) == G_UNICODE_FORMAT ||
                           (*at >= L'\uFE00' && *at <= L'\uFE0F');
        if (!is_modifier && (kept > wide || wcwidth(*at) != 0))
            *kept++ = wcwidth(*at) < 0 ? L'?' : *at;
    }
    *kept = L'\0';
    return wide;
}

int canvas_width(const char *text) {
    g_autofree wchar_t *wide = printable(text);
    return wcswidth(wide, G_MAXINT);
}

static int put(Area area, int x, int y, Style style, const char *text) {
    if (x < 0 || x >= area.width || y < 0 || y >= area.height)
        return x;
    g_autofree wchar_t *wide = printable(text);
    int room = area.width - x;
    bool cut = wcswidth(wide, G_MAXINT) > room;
    int count = 0, width = 0;
    for (; wide[count] && width + wcwidth(wide[count]) <= room - cut; count++)
        width += wcwidth(wide[count]);
    use_style(style);
    move(area.y + y, area.x + x);
    if (count)
        addnwstr(wide, count);
    if (cut)
        addwstr(GLYPH(L"…", L"~"));
    return x + width + cut;
}

int draw(Area area, int x, int y, Style style, const char *format, ...) {
    FORMAT_TEXT(text, format);
    return put(area, x, y, style, text);
}

void draw_centred(Area area, int y, Style style, const char *format, ...) {
    FORMAT_TEXT(text, format);
    int spare = area.width - canvas_width(text);
    put(area, MAX(spare / 2, 0), y, style, text);
}

int draw_right(Area area, int y, Style style, const char *format, ...) {
    FORMAT_TEXT(text, format);
    int spare = area.width - canvas_width(text);
    put(area, MAX(spare, 0), y, style, text);
    return MAX(spare, 0);
}

void draw_fill(Area area, Style style, const char *glyph) {
    g_autofree wchar_t *wide = printable(glyph);
    use_style(style);
    for (int y = 0; y < area.height; y++) {
        move(area.y + y, area.x);
        for (int x = 0; x < area.width; x++)
            addwstr(wide);
    }
}

void canvas_ring_bell(void) {
    beep();
}
