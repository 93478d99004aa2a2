// The final's screen: `parlor stage` on our terminal. It reads JSON lines on descriptor 3, and
// writes a line on descriptor 4 for each press of the start key.
#pragma once

#include "common/base/message_json.h"
#include "common/session/link.h"

typedef struct Stage Stage;

typedef struct {
    void (*start_pressed)(void *context);
    void (*closed)(void *context);
} StageHandlers;

// It joins the link's server.
Stage *stage_open(struct event_base *loop, const Link *link, const StageHandlers *handlers,
                  void *context, GError **error);
// Ends the program and waits until it has restored the terminal. False if it had failed.
bool stage_close(Stage *stage);

void stage_send(Stage *stage, const json_t *order);
