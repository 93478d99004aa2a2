// Notices silence: a login that does not come, a dead peer, a closed connection that lingers.
#pragma once

#include "server/app/server.h"

void heartbeat_check_all(Server *server);
