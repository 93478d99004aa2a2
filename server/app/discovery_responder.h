// Answers LAN discovery probes.
#pragma once

#include "server/app/server.h"

typedef struct DiscoveryResponder DiscoveryResponder;

DiscoveryResponder *discovery_responder_new(Server *server, int tcp_port, GError **error);
void discovery_responder_free(DiscoveryResponder *responder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DiscoveryResponder, discovery_responder_free)
