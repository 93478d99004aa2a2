// The gateway's limits. The server's own hold for each visitor as well.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    WEB_PORT = 7880,

    MAX_HEADER_BYTES = 8 * 1024,
    MAX_BODY_BYTES = 128 * 1024,
    MAX_STREAM_BACKLOG_BYTES = 256 * 1024, // that a browser has yet to take; it is then cut off
    SOCKET_BUFFER_BYTES = 64 * 1024,       // the kernel's share of that backlog
    UNACKNOWLEDGED_MS = 60000,             // before a browser that takes nothing is cut off
    STREAM_HEARTBEAT_MS = 10000,

    // What one visitor may send: a burst, and then a steady rate.
    VISITOR_BURST_BYTES = 512 * 1024,
    VISITOR_BYTES_PER_MS = 256,
    BOT_COST_BYTES = 32 * 1024, // starting a process counts as sending this much
    MAX_MESSAGES_PER_POST = 32,
    MAX_ROOM_PASSWORD_BYTES = 1024,
    MAX_PASSWORD_CHECKS_PER_ADDRESS = 4, // at once
    REMEMBERED_ROOM_KEYS = 64,
    REMEMBERED_EVENTS = 8,
};

// Those that `--limit KEY=VALUE` changes.
typedef struct {
    int connections, connections_per_address;
    int visitors, visitors_per_address;
    int bots, bots_per_visitor;
    int request_ms; // for a connection to bring its next whole request, and take the answer
    int idle_ms;    // for a visitor with no stream to come back
} WebLimits;

// From a NULL-terminated list of KEY=VALUE, or NULL.
bool web_limits_parse(char *const *arguments, WebLimits *limits, GError **error);
