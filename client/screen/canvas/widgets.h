// A list with a cursor, and a line of text to edit.
#pragma once

#include "client/screen/canvas/canvas.h"

// Plain data; all zeros is the top of a list.
typedef struct {
    int chosen;
    int top;     // the first row in sight
    int visible; // rows in sight when last drawn
} Picker;

typedef enum {
    PICKER_IGNORED,
    PICKER_MOVED,
    PICKER_PICKED, // by Enter or a click
} PickerResult;

PickerResult picker_key(Picker *picker, int count, Key key);
// Scrolls to the cursor, makes the rows clickable, and marks the edge where there are more.
// Returns the index after the last row in sight.
int picker_lay_out(Picker *picker, int count, Area area);
// Highlights the row if the cursor is on it, and returns the style for its text.
Style picker_row_style(const Picker *picker, int index, Area area);

// Plain data; all zeros is an empty field, which field_clear returns it to.
typedef struct {
    GString *text;
    int cursor; // in characters
} Field;

const char *field_text(const Field *field);
void field_set(Field *field, const char *text);
void field_clear(Field *field);
void field_key(Field *field, Key key, int max_characters);
void field_draw(const Field *field, Area area, bool secret);
