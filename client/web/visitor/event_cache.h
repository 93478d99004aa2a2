// Messages as server-sent events. The caller unrefs what these return.
#pragma once

#include "client/web/visitor/limits.h"
#include "common/session/link.h"

// The latest messages and their events, so that one which a roomful gets is written, and held in
// memory, once. It starts zeroed.
typedef struct {
    struct {
        GBytes *message, *event;
    } entries[REMEMBERED_EVENTS];
    size_t next;
} EventCache;

void event_cache_clear(EventCache *cache);

// Call it inside the link's `message` handler.
GBytes *event_cache_get(EventCache *cache, const Link *link, const Parlor__ServerMessage *message);
// The gateway's own news: {"gateway": {"status": STATUS, "text": TEXT}}.
GBytes *gateway_status_event(const char *status, const char *text);
