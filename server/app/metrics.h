// /healthz and Prometheus /metrics over HTTP.
#pragma once

#include "server/app/server.h"

typedef struct Metrics Metrics;

// Takes the listening socket.
Metrics *metrics_new(Server *server, int socket);
void metrics_free(Metrics *metrics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Metrics, metrics_free)
