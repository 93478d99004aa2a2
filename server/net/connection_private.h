// The insides of a connection and of their pool, for this folder alone.
#pragma once

#include "common/net/frame.h"
#include "common/net/turn_away.h"
#include "server/net/address_quota.h"

typedef struct Connection Connection;
typedef struct ConnectionPool ConnectionPool;

typedef enum {
    CONNECTION_NEW,
    CONNECTION_GREETED,
    CONNECTION_LOGGED_IN,
    CONNECTION_CLOSING,   // closed in this pass, and its owner does not know yet
    CONNECTION_LINGERING, // only its last output and its stream are left
} ConnectionState;

struct Connection {
    ServerContext *context;
    ConnectionPool *pool;
    Stream *stream;
    ConnectionState state;
    uint32_t request; // the number of the request in hand
    void *owner;
    const char *name; // for the log, while it is logged in
    AddressQuota *quota;

    bool has_output, has_input, pinged, peer_gone;
    GString *input;  // only while it holds unhandled bytes
    GString *output; // `sent` of it are gone, and up to `released` is committed and may go
    size_t sent, released, stalled;
    uint64_t awaited_on_disk; // nothing more is released until `last_on_disk` reaches this
    int64_t heard_at_ms;      // until it is logged in, and while it lingers: when that state began
    GList link;
};

struct ConnectionPool {
    ServerContext *context;
    void (*handle_frame)(void *handler, Connection *connection, const Frame *frame);
    void *handler;
    AddressQuotas *quotas;
    StreamAcceptOptions accepting;
    TurnAway *turn_away;
    GQueue all;
    GPtrArray *with_output; // to write to after the commit
    GPtrArray *with_input;  // those whose budget ran out with frames in hand
    GPtrArray *closing;
    size_t stalled_bytes; // output that streams did not take
    bool paused;
};
