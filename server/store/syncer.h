// Syncs the store on a thread of its own, so that play does not wait for the disk.
#pragma once

#include <event2/event.h>

#include "common/store/store.h"

typedef struct Syncer Syncer;
// Runs on the loop. `error` is NULL if all that was committed before the start is on the disk.
typedef void SyncHandler(void *context, const GError *error);

Syncer *syncer_new(struct event_base *loop, const Store *store, SyncHandler *handler,
                   void *context);
void syncer_free(Syncer *syncer);

// One at a time.
void syncer_start(Syncer *syncer);
bool syncer_is_busy(const Syncer *syncer);
// Blocks until a sync in progress has ended and its handler has run.
void syncer_wait(Syncer *syncer);
