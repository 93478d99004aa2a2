// The one way to the screen. Text is made harmless, measured in columns and clipped to its area.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "client/screen/canvas/keys.h"

typedef struct {
    int x, y, width, height;
} Area;

typedef enum {
    INK_DEFAULT,
    INK_RED,
    INK_GREEN,
    INK_YELLOW,
    INK_BLUE,
    INK_MAGENTA,
    INK_CYAN,
    INK_ORANGE,
    INK_WHITE,
    INK_BLACK,
    INK_STONE,
    INK_MEADOW,
    INK_MEADOW_LIGHT,
    INK_GRASS,
    INK_BLOOD,
    INK_SHADE,
    INK_COUNT,
} Ink;

// An Ink, ON(another), and any of the flags. With NO_COLOR only the flags are left.
typedef unsigned Style;
#define ON(ink) ((Style)(ink) << 8)
enum {
    PLAIN = 0,
    BOLD = 1 << 16,
    DIM = 1 << 17,
    INVERSE = 1 << 18,
    UNDERLINED = 1 << 19,

    ACCENT = INK_CYAN | BOLD,
    CHOSEN = INK_CYAN | BOLD | INVERSE,
    GOOD = INK_GREEN | BOLD,
    BAD = INK_RED | BOLD,
    HINTED = INK_ORANGE | BOLD,
};

#define GLYPH(unicode, ascii) (canvas_has_unicode() ? (unicode) : (ascii))

// Declares `text`, made from the arguments that follow `format`.
#define FORMAT_TEXT(text, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                 \
    va_end(arguments)

// For the terminal, once curses has started and before it ends.
void canvas_start(void);
void canvas_stop(void);
bool canvas_has_unicode(void);
// A terminal cannot say whether its font has them, so the user may switch them off.
bool canvas_has_emoji(void);
void canvas_switch_emoji(void);
bool canvas_has_colour(void);

// Starts a frame, and returns the whole screen.
Area canvas_begin(void);
void canvas_show(void);
void canvas_ring_bell(void);

// Asks for another frame this soon: for clocks. The soonest of a frame's requests counts.
void canvas_draw_again_in(int delay_ms);
// The frame's request, or -1.
int canvas_next_frame_ms(void);
// Shows the cursor there for this frame.
void canvas_place_cursor(Area area, int x, int y);

// A click in the area counts as this key. Later areas lie on top.
void canvas_click_area(Area area, Key key);
void canvas_forget_click_areas(void);
Key canvas_key_at(int x, int y);

// A part of an area, by a position within it, clipped to it.
Area area_part(Area area, int x, int y, int width, int height);
Area area_centred(Area area, int width, int height);
Area area_inset(Area area, int across, int down);

int canvas_width(const char *text);
// Positions are within the area. It returns the column after the text.
int draw(Area area, int x, int y, Style style, const char *format, ...) G_GNUC_PRINTF(5, 6);
void draw_centred(Area area, int y, Style style, const char *format, ...) G_GNUC_PRINTF(4, 5);
// Returns the column where the text begins.
int draw_right(Area area, int y, Style style, const char *format, ...) G_GNUC_PRINTF(4, 5);
// `glyph` is one column wide.
void draw_fill(Area area, Style style, const char *glyph);
