// The limits of every HTTP server.
#pragma once

#include "common/net/limit_table.h"

enum {
    MAX_HEADER_BYTES = 8 * 1024,
    // Of all requests that are not yet whole. Past it, only small ones are still read.
    MAX_ARRIVING_BYTES = 96 * 1024 * 1024,
    SMALL_REQUEST_BYTES = 32 * 1024,
    MAX_STREAM_BACKLOG_BYTES = 256 * 1024, // that a browser has yet to take; it is then cut off
    SOCKET_BUFFER_BYTES = 64 * 1024,       // the kernel's share of that backlog
    UNACKNOWLEDGED_MS = 60000,             // before a browser that takes nothing is cut off
};

typedef struct {
    int connections, connections_per_address;
    int request_ms;
    int body_bytes; // set by the program, which knows what it is sent
} HttpLimits;

// Rows for the limit table of a struct whose member `http` is an HttpLimits. A class of 300 may
// stand behind one address, and a browser keeps a few connections open.
// clang-format off
#define HTTP_LIMIT_ENTRIES(Struct) \
    {"connections", offsetof(Struct, http.connections), 4000, 0, G_MAXINT, \
     .help = "HTTP connections in all"}, \
    {"connections_per_address", offsetof(Struct, http.connections_per_address), 2000, 0, G_MAXINT, \
     .help = "HTTP connections from one address"}, \
    {"request_ms", offsetof(Struct, http.request_ms), 30000, 0, G_MAXINT, \
     .help = "to bring the next whole request and take its answer"}
// clang-format on
