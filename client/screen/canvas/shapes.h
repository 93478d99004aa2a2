// Boxes, buttons, paragraphs and pictures, drawn on the canvas.
#pragma once

#include "client/screen/canvas/canvas.h"

// Clears the area, frames it, and returns the inside. The title may be NULL.
Area draw_box(Area area, Style style, const char *title);
// A box in the middle of the area, with room inside for this much text. Returns that room.
Area draw_dialog(Area area, int width, int height, const char *title);
// A box with a label, which a click presses.
void draw_button(Area area, Style style, Key key, const char *label);
// A bar, one row high, filled to this fraction.
void draw_meter(Area area, Style style, double fraction);

// A paragraph breaks at its newlines and between words.
int paragraph_rows(const char *text, int width);
// Returns the row after the text.
int draw_paragraph(Area area, int y, Style style, const char *text);

// Rows of '#' and ' ', all of one length and ending with NULL; two make a row of the screen.
void draw_picture(Area area, int x, int y, Style style, const char *const *pixels);
// Digits and the letters of PARLOR, centred, three rows high.
void draw_banner(Area area, int y, Style style, const char *text);

// The colour that tells a seat from the others.
Ink seat_ink(int seat);
