// The terminal in full-screen mode: taking it, reading its keys, and giving it back.
#pragma once

#include <event2/event.h>
#include <stdbool.h>

#include "client/screen/canvas/keys.h"

typedef struct Terminal Terminal;

typedef struct {
    void (*key)(void *context, Key key);
    void (*interrupted)(void *context, int signal_number);
} TerminalHandlers;

// Whether stdin and stdout are a terminal that can move its cursor.
bool terminal_is_usable(void);

// A click comes as the key that the canvas has for that place.
Terminal *terminal_open(struct event_base *loop, const TerminalHandlers *handlers, void *context);
void terminal_close(Terminal *terminal);
