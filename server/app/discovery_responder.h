// Answers LAN discovery probes.
#pragma once

#include "server/app/server.h"

typedef struct Beacon Beacon;

Beacon *beacon_new(Server *server, int tcp_port, GError **error);
void beacon_free(Beacon *beacon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Beacon, beacon_free)
