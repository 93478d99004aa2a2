// Decodes a client's frame, charges it to the rate limit, and calls its handler.
#pragma once

#include "common/net/frame.h"
#include "server/net/connection.h"

void dispatch_frame(Connection *connection, const Frame *frame);
