// Key presses. A character is its Unicode code point; the rest come after those.
#pragma once

typedef int Key;

enum {
    PRESS_NOTHING = 0,
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_CLEAR_LINE = 21, // Ctrl-U
    PRESS_ESCAPE = 27,

    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_BACKSPACE,
    PRESS_DELETE,

    // A click on a numbered thing, such as a row or a card, is this plus its number.
    PRESS_ITEM = 0x200000,
};
