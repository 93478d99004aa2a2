// Runs work that would block the loop on other threads, and hands it back on the loop.
#pragma once

#include <event2/event.h>
#include <glib.h>

typedef struct Background Background;
typedef void BackgroundStep(void *task);

Background *background_new(struct event_base *loop, int threads);
// Waits for all work, and runs its `done`.
void background_free(Background *background);

// `work` runs on another thread, and then `done` on the loop.
void background_run(Background *background, BackgroundStep *work, BackgroundStep *done, void *task);
