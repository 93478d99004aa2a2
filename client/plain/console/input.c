#include "client/plain/console/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "client/core/limits.h"
#include "client/plain/console/output.h"
#include "common/base/clock.h"
#include "common/base/text.h"

struct Input {
    InputHandler *handler;
    void *context;
    struct event *readable, *soon;
    GString *line;
    bool wanted, ended, hidden;
    bool skipping; // the rest of a line that was cut
};

static void hide_typing(Input *input, bool hide) {
    struct termios modes;
    if (hide == input->hidden || tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_lflag = hide ? modes.c_lflag & ~(tcflag_t)ECHO : modes.c_lflag | ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    input->hidden = hide;
}

// Hands over the line unless it is empty, and returns whether it did.
static bool deliver(Input *input) {
    bool marked = g_str_has_prefix(input->line->str, BYTE_ORDER_MARK);
    g_autofree char *line =
        g_strstrip(g_strdup(input->line->str + (marked ? strlen(BYTE_ORDER_MARK) : 0)));
    g_string_truncate(input->line, 0);
    if (!*line && !input->ended)
        return false;
    output_prompt_answered(!input->hidden && !input->ended);
    input_cancel(input);
    input->handler(input->context, *line ? line : NULL);
    return true;
}

static bool take_byte(Input *input, char byte) {
    if (byte == '\n' || byte == '\r') {
        input->skipping = false;
        return deliver(input);
    }
    if (!input->skipping)
        g_string_append_c(input->line, byte ? byte : '?');
    if (input->line->len < MAX_INPUT_LINE_BYTES)
        return false;
    input->skipping = true;
    return deliver(input);
}

// The loop cannot watch a file, but a file is always ready, so the loop is never asked to.
static void read_line(evutil_socket_t descriptor G_GNUC_UNUSED, short what G_GNUC_UNUSED,
                      void *context) {
    Input *input = context;
    for (int count = 0; count < MAX_INPUT_BYTES_PER_PASS; count++) {
        struct pollfd readiness = {.fd = STDIN_FILENO, .events = POLLIN};
        if (poll(&readiness, 1, 0) == 0) {
            event_add(input->readable, NULL);
            return;
        }
        char byte;
        ssize_t size = read(STDIN_FILENO, &byte, 1);
        input->ended = size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN);
        if (input->ended ? deliver(input) : size == 1 && take_byte(input, byte))
            return;
    }
    clock_arm(input->soon, 0);
}

Input *input_new(struct event_base *loop, InputHandler *handler, void *context) {
    Input *input = g_new(Input, 1);
    *input = (Input){.handler = handler,
                     .context = context,
                     .readable = event_new(loop, STDIN_FILENO, EV_READ, read_line, input),
                     .soon = evtimer_new(loop, read_line, input),
                     .line = g_string_new("")};
    return input;
}

void input_free(Input *input) {
    if (!input)
        return;
    input_cancel(input);
    event_free(input->readable);
    event_free(input->soon);
    g_string_free(input->line, true);
    g_free(input);
}

void input_want(Input *input, bool secret) {
    hide_typing(input, secret);
    if (!input->wanted)
        event_active(input->soon, EV_TIMEOUT, 0);
    input->wanted = true;
}

void input_cancel(Input *input) {
    input->wanted = false;
    hide_typing(input, false);
    event_del(input->readable);
    event_del(input->soon);
}

bool input_is_wanted(const Input *input) {
    return input->wanted;
}

bool input_has_ended(const Input *input) {
    return input->ended;
}

static void keep_line(void *kept, const char *line) {
    *(char **)kept = g_strdup(line);
}

char *input_wait_for_line(void) {
    char *line = NULL;
    struct event_base *loop = event_base_new();
    Input *input = input_new(loop, keep_line, &line);
    input_want(input, false);
    event_base_dispatch(loop);
    input_free(input);
    event_base_free(loop);
    return line;
}

char *input_password(const char *prompt) {
    struct termios before;
    bool attended = isatty(STDIN_FILENO) || isatty(STDERR_FILENO);
    int terminal = attended ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (terminal < 0)
        return NULL;
    tcgetattr(terminal, &before);
    // Ctrl-C ends the line in place of the program, so that the echo always comes back.
    struct termios quiet = before;
    quiet.c_lflag &= ~(tcflag_t)(ECHO | ISIG);
    quiet.c_cc[VEOL] = before.c_cc[VINTR];
    tcsetattr(terminal, TCSAFLUSH, &quiet);
    dprintf(terminal, "%s", prompt);
    char typed[MAX_PASSWORD_BYTES + 1];
    ssize_t size = read(terminal, typed, sizeof typed);
    dprintf(terminal, "\n");
    tcsetattr(terminal, TCSAFLUSH, &before);
    close(terminal);
    if (size > 0 && (cc_t)typed[size - 1] == before.c_cc[VINTR])
        raise(SIGINT);
    return size > 1 && typed[size - 1] == '\n' ? g_strndup(typed, (gsize)size - 1) : NULL;
}
