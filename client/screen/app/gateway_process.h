// The `parlor web` that runs as a child while we host for the room.
#pragma once

#include "client/core/stderr_tail.h"

// Others read only `url` and `failure`.
typedef struct {
    Child *child;
    StderrTail *errors;
    struct event *readable;
    struct evbuffer *output;
    char *url;     // once it listens
    char *failure; // once it has ended, or if it could not start
} GatewayProcess;

GatewayProcess *gateway_process_start(struct event_base *loop, const char *server, bool no_tls);
void gateway_process_free(GatewayProcess *gateway);
