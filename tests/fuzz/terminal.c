// Takes the place of client/screen/canvas/terminal.c: curses draws to nowhere, and the keys are
// choices.
#include "tests/fuzz/terminal.h"

#include <curses.h>

#include "client/screen/canvas/canvas.h"
#include "client/screen/canvas/terminal.h"
#include "tests/fuzz/world.h"

enum {
    KEY_INTERVAL_MS = 100,
    MAX_KEYS = 60
};

struct Terminal {
    TerminalHandlers handlers;
    void *context;
    struct event *timer;
    int keys;
};

static Choices *user;
static bool user_types;

void terminal_pretend(Choices *choices, bool types) {
    user = choices;
    user_types = types;
}

static void press_key(int descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED, void *context) {
    static const Key keys[] = {PRESS_ENTER, PRESS_TAB, PRESS_UP,   PRESS_DOWN, PRESS_LEFT,
                               PRESS_RIGHT, PRESS_END, PRESS_ITEM, ' ',        '?',
                               '1',         '2',       'd',        'r',        PRESS_ESCAPE};
    Terminal *terminal = context;
    if (!user->left || ++terminal->keys > MAX_KEYS)
        terminal->handlers.interrupted(terminal->context, 0);
    else if (choose(user, 2) && user_types)
        terminal->handlers.key(terminal->context,
                               choose(user, 2) ? 'a' + choose(user, 26) : CHOOSE_FROM(user, keys));
}

Terminal *terminal_open(struct event_base *loop, const TerminalHandlers *handlers, void *context) {
    if (!stdscr)
        REQUIRE(newterm("xterm-256color", fopen("/dev/null", "w"), fopen("/dev/null", "r")));
    resize_term(24 + choose(user, 2) * 16, 80 + choose(user, 2) * 60);
    canvas_start();
    Terminal *terminal = g_new(Terminal, 1);
    *terminal = (Terminal){*handlers, context,
                           .timer = event_new(loop, -1, EV_PERSIST, press_key, terminal)};
    event_add(terminal->timer, &(struct timeval){.tv_usec = KEY_INTERVAL_MS * 1000});
    return terminal;
}

void terminal_close(Terminal *terminal) {
    canvas_stop();
    event_free(terminal->timer);
    g_free(terminal);
}

bool terminal_is_usable(void) {
    return true;
}
