// The limits of parlor-bot as a client of a server.
#pragma once

enum {
    MAX_MATCHES_AT_ONCE = 1024,
    QUEUE_RETRY_MS = 250, // after the server says that we ask too fast
};
