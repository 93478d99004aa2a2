// Lines from stdin, one at a time and only when wanted, without blocking the loop. It reads no
// further than the line's end, so what a match does not use is left for the next program.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Input Input;

// Called from the loop with a trimmed line that is not empty, or NULL at the end of the input.
// A line past the limit is cut.
typedef void InputHandler(void *context, const char *line);

Input *input_new(struct event_base *loop, InputHandler *handler, void *context);
void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

// Asks for one line. With `secret`, a terminal does not show it.
void input_want(Input *input, bool secret);
void input_cancel(Input *input);
bool input_is_wanted(const Input *input);
bool input_has_ended(const Input *input);

// For when nothing else is going on. NULL at the end of the input; the caller frees it.
char *input_wait_for_line(void);
// Asks at the terminal, and blocks. NULL if there is no terminal or no answer; the caller frees.
char *input_password(const char *prompt);
