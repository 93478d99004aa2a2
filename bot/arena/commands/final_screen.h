// A final on the terminal: `parlor stage`, which follows its tournament and passes on the key that
// starts a heat.
#pragma once

#include "common/session/link.h"

typedef struct FinalScreen FinalScreen;

typedef struct {
    void (*start_pressed)(void *context);
    void (*closed)(void *context);
} FinalScreenHandlers;

// On the server that the link is logged in to.
FinalScreen *final_screen_open(struct event_base *loop, const Link *link, const char *tournament,
                               const FinalScreenHandlers *handlers, void *context, GError **error);
// Frees it. False if the screen had failed.
bool final_screen_close(FinalScreen *screen);
