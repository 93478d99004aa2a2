// The marks of LAN discovery; proto/discovery.proto describes the exchange.
#pragma once

#define DISCOVERY_PROBE "parlor?"
#define DISCOVERY_ANSWER "parlor!"

enum {
    DISCOVERY_MARK_BYTES = sizeof DISCOVERY_PROBE - 1,
    DISCOVERY_PROBE_BYTES = 256
};
