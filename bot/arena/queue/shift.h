// A worker's service of one session: it fetches the entrants, then plays jobs until it is freed.
#pragma once

#include "bot/arena/pool.h"
#include "bot/arena/queue/session.h"

typedef struct Shift Shift;

// Plain data; what it points to outlives the shift.
typedef struct {
    struct event_base *loop;
    Redis *redis;
    const char *worker; // its name, unlike any other's
    PoolOptions pool;
    // The shift cannot go on. It must not be freed from here.
    void (*failed)(void *context, const GError *error);
    void *context;
} ShiftOptions;

Shift *shift_start(const ShiftOptions *options, const Session *session, GError **error);
// Ends its games, and offers them to other workers at once.
void shift_free(Shift *shift);

const Session *shift_session(const Shift *shift);
size_t shift_games_played(const Shift *shift);
// Call it every BEAT_MS, to keep its jobs. False if we have stood still for so long that they may
// have gone to others, and our bots' clocks are wrong: then it must be freed.
bool shift_beat(Shift *shift);
