// The parlor-bot processes that play the games of built-in bots. Each holds every seat of its games
// and thinks for one at a time, so a lane is one job however many games it has in flight.
#pragma once

#include <stdbool.h>

#include "common/session/link.h"

typedef struct Lanes Lanes;
typedef struct Lane Lane;

typedef struct {
    void (*room)(void *context);
    void (*failed)(void *context, const char *why);
} LaneHandlers;

// The processes join the link's server, and take its orders.
Lanes *lanes_start(struct event_base *loop, const Link *link, int count,
                   const LaneHandlers *handlers, void *context, GError **error);
void lanes_free(Lanes *lanes);

// The least busy lane with room for another game, or NULL. A paced game shares its lane with none.
Lane *lanes_find_room(const Lanes *lanes, bool paced);
// For SeatOrder.bot; the seat's label then names the built-in bot.
const char *lane_name(const Lane *lane);
void lane_begin_game(Lane *lane);
void lane_end_game(Lane *lane, int64_t took_ms);
