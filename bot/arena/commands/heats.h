// Plays a final's games one at a time, as public matches that anyone on the server can watch. Each
// finalist has a connection under its own name. Turns are held back to set the pace, so that the
// finalists keep the clock that they qualified under.
#pragma once

#include "bot/arena/contest/contest.h"
#include "common/session/link.h"

typedef struct Heats Heats;

typedef struct {
    LinkOptions link; // the server's address, and its invite or password
    int pace_ms;      // the least time between one finalist's turns
    int opening_ms;   // before the first turn, for spectators to arrive
} HeatOptions;

typedef struct {
    void (*ready)(void *context); // everybody is logged in
    void (*started)(void *context, const char *match);
    void (*finished)(void *context, const JobResult *result);
    void (*failed)(void *context, const char *why);
} HeatHandlers;

// The contest's bots are prepared, and it outlives the heats.
Heats *heats_open(struct event_base *loop, const Contest *contest, const HeatOptions *options,
                  const HeatHandlers *handlers, void *context, GError **error);
void heats_free(Heats *heats);

// Once ready, and the heat before has finished.
void heats_start(Heats *heats, size_t matchup);
// The organiser's own connection.
const Link *heats_link(const Heats *heats);
