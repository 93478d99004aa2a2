// Notices silence: a login that does not come, a dead peer, a closed connection that lingers.
#pragma once

#include "server/net/connection_private.h"

void heartbeat_check(Connection *connection);
