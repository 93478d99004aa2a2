// The gateway's limits. The server's own hold for each visitor as well.
#pragma once

#include "common/http/limits.h"

enum {
    MAX_BODY_BYTES = 128 * 1024,
    STREAM_HEARTBEAT_MS = 10000,

    // What one visitor may send.
    VISITOR_BYTES_PER_SECOND = 250 * 1024,
    VISITOR_BURST_BYTES = 512 * 1024,
    BOT_COST_BYTES = 32 * 1024,     // starting a process counts as sending this much
    REVIEW_COST_BYTES = 128 * 1024, // and a review as this much
    MAX_MESSAGES_PER_POST = 32,
    MIN_SECRET_BYTES = 32,
    MAX_ROOM_PASSWORD_BYTES = 1024,
    MAX_PASSWORD_CHECKS_PER_ADDRESS = 4, // at once
    REMEMBERED_ROOM_KEYS = 64,
    REMEMBERED_EVENTS = 8,
};

// Those that `--limit KEY=VALUE` changes.
typedef struct {
    HttpLimits http;
    int visitors, visitors_per_address;
    int bots, bots_per_visitor, bots_kept_ms;
    int idle_ms;
} WebLimits;

extern const LimitEntry web_limit_table[];

// From a NULL-terminated list of KEY=VALUE, or NULL.
bool web_limits_parse(char *const *arguments, WebLimits *limits, GError **error);
