// Competitions on many machines: a runner that hands its jobs to workers through Redis.
#pragma once

#include "bot/arena/runner/runner.h"

// It connects once the loop runs. With `sandboxed`, a worker without a sandbox refuses to serve.
Runner *queue_new(struct event_base *loop, const char *url, bool no_tls, bool sandboxed,
                  GError **error);
