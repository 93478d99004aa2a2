// What every part of the server works with: its options, loop, time, log and counters.
#pragma once

#include "common/base/clock.h"
#include "common/base/scratch.h"
#include "common/tls/tls_identity.h"
#include "server/core/server_limits.h"
#include "server/core/server_log.h"

typedef struct {
    const char *name;
    const char *invite;      // NULL unless the server is private
    const uint8_t *room_key; // the public key of the room's password; NULL unless it is locked
    const TlsIdentity *tls;  // NULL for no encryption
    const char *host_key; // whoever shows it is a host; NULL unless a host's menu runs the server
    bool trusting;
    bool quiet;
    ServerLimits limits;
} ServerOptions;

typedef struct {
    uint64_t connections, messages, moves, refusals, matches_finished, commits, failed_commits;
    uint64_t bytes_received, bytes_queued;
} ServerCounters;

typedef struct {
    ServerOptions options;
    struct event_base *loop;
    ServerLog *log;
    ServerCounters counters;
    // Accounts and results are numbered as they are made, and told once they are on the disk.
    uint64_t last_made, last_on_disk;
    bool room_changed; // in a way that those who follow the room should be told
    int64_t now_ms;    // when the input or timer in hand was taken up
    Scratch *scratch;  // reset before each message and timer
} ServerContext;

// Starts the handling of a timer or other event.
static inline void server_context_refresh(ServerContext *context) {
    context->now_ms = clock_now_ms();
    scratch_reset(context->scratch);
}
