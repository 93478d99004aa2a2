// Serves the host's commands on the socket beside the store, one at a time.
#pragma once

#include "server/app/account_admin.h"

typedef struct HostChannel HostChannel;

HostChannel *host_channel_new(const HostTargets *targets, GError **error);
void host_channel_free(HostChannel *channel);
