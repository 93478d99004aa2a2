// The bar of keys at the foot of the screen. Pages fill it as they draw.
#pragma once

#include "client/screen/canvas/canvas.h"

// Both texts are static. A click on the entry presses `key`, which may be PRESS_NOTHING.
void bar_add(Key key, const char *keys, const char *action);
void bar_clear(void);
void bar_draw(Area area);

#define UP_DOWN_KEYS GLYPH("↑↓", "up/down")
#define LEFT_RIGHT_KEYS GLYPH("←→", "</>")
#define ARROW_KEYS GLYPH("←↑↓→", "arrows")
