// The final's screen: `parlor stage` on our terminal. It reads JSON lines on descriptor 3, and
// writes a line on descriptor 4 for each press of the start key.
#pragma once

#include "common/base/message_json.h"
#include "common/session/link.h"

typedef struct FinalScreen FinalScreen;

typedef struct {
    void (*start_pressed)(void *context);
    void (*closed)(void *context);
} FinalScreenHandlers;

// It joins the link's server.
FinalScreen *final_screen_open(struct event_base *loop, const Link *link,
                               const FinalScreenHandlers *handlers, void *context, GError **error);
// Ends the program and waits until it has restored the terminal. False if it had failed.
bool final_screen_close(FinalScreen *screen);

void final_screen_send(FinalScreen *screen, const json_t *order);
