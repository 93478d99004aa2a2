#include "client/screen/canvas/terminal.h"

#include <curses.h>
#include <glib.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/screen/canvas/canvas.h"
#include "common/cli/signals.h"

enum {
    ESCAPE_DELAY_MS = 25,
    CONTROL_H = 8,
    CONTROL_L = 12,
    RUBOUT = 127,
};

static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH, SIGCONT, 0};

struct Terminal {
    SCREEN *screen;
    struct event *readable;
    Signals *signals;
    TerminalHandlers handlers;
    void *context;
};

bool terminal_is_usable(void) {
    int status;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &status) != OK)
        return false;
    bool moves_cursor = tigetstr("cup");
    del_curterm(cur_term);
    return moves_cursor;
}

// A quick tap's press and release come as one key, the release first.
static Key read_click(void) {
    for (MEVENT click; getmouse(&click) == OK;) {
        if (click.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
            return click.bstate & BUTTON4_PRESSED ? PRESS_UP : PRESS_DOWN;
        if (click.bstate & BUTTON1_PRESSED)
            return canvas_key_at(click.x, click.y);
    }
    return PRESS_NOTHING;
}

static Key translate_function_key(wint_t code) {
    static const struct {
        wint_t code;
        Key key;
    } keys[] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BTAB, PRESS_TAB},
        {KEY_F(1), '?'},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(keys); index++)
        if (keys[index].code == code)
            return keys[index].key;
    return code == KEY_MOUSE ? read_click() : PRESS_NOTHING;
}

// Curses hands over a sequence that it does not know byte by byte. Read as keys, those would
// leave the page and then press whatever they spell.
static Key read_after_escape(void) {
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return PRESS_ESCAPE;
    }
    do
        next = getch();
    while (next >= ' ' && next < '@');
    static const Key arrows[] = {PRESS_UP, PRESS_DOWN, PRESS_RIGHT, PRESS_LEFT};
    return next >= 'A' && next <= 'D' ? arrows[next - 'A'] : PRESS_NOTHING;
}

static Key translate_character(wint_t character) {
    if (character == PRESS_ESCAPE)
        return read_after_escape();
    if (character == CONTROL_L) {
        clearok(curscr, true);
        return PRESS_NOTHING;
    }
    if (character == RUBOUT || character == CONTROL_H)
        return PRESS_BACKSPACE;
    return character < PRESS_UP ? (Key)character : PRESS_NOTHING;
}

static void on_readable(evutil_socket_t descriptor, short what G_GNUC_UNUSED, void *context) {
    Terminal *terminal = context;
    struct pollfd state = {.fd = descriptor};
    if (poll(&state, 1, 0) > 0) {
        terminal->handlers.interrupted(terminal->context, SIGHUP);
        return;
    }
    for (int count = 0; count < MAX_KEYS_PER_PASS; count++) {
        wint_t code;
        int kind = get_wch(&code);
        if (kind == ERR)
            return;
        Key key = kind == KEY_CODE_YES ? translate_function_key(code) : translate_character(code);
        if (key != PRESS_NOTHING)
            terminal->handlers.key(terminal->context, key);
    }
}

static void on_signal(void *context, int signal_number) {
    Terminal *terminal = context;
    struct winsize size;
    if (signal_number != SIGWINCH && signal_number != SIGCONT) {
        terminal->handlers.interrupted(terminal->context, signal_number);
    } else if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col) {
        resize_term(size.ws_row, size.ws_col);
        clearok(curscr, true);
    }
}

Terminal *terminal_open(struct event_base *loop, const TerminalHandlers *handlers, void *context) {
    Terminal *terminal = g_new0(Terminal, 1);
    terminal->handlers = *handlers;
    terminal->context = context;
    // Before curses starts, as it leaves alone the signals that have a handler.
    terminal->signals = signals_watch(loop, signal_numbers, on_signal, terminal);
    terminal->readable = event_new(loop, STDIN_FILENO, EV_READ | EV_PERSIST, on_readable, terminal);
    event_add(terminal->readable, NULL);

    use_tioctl(true); // the window's real size counts, not a stale LINES or COLUMNS
    terminal->screen = newterm(NULL, stdout, stdin);
    cbreak();
    noecho();
    keypad(stdscr, true);
    nodelay(stdscr, true);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    canvas_start();
    return terminal;
}

void terminal_close(Terminal *terminal) {
    canvas_stop();
    endwin();
    delscreen(terminal->screen);
    event_free(terminal->readable);
    signals_free(terminal->signals);
    g_free(terminal);
}
