// The parlor-bot processes that play the games of built-in bots. Each holds every seat of its games
// and thinks for one at a time, so a host is one job however many games it has running.
#pragma once

#include <stdbool.h>

#include "common/session/link.h"

typedef struct BuiltInHosts BuiltInHosts;
typedef struct BuiltInHost BuiltInHost;

typedef struct {
    void (*room)(void *context);
    void (*failed)(void *context, const char *why);
} BuiltInHostHandlers;

// The processes join the link's server, and take its orders.
BuiltInHosts *built_in_hosts_start(struct event_base *loop, const Link *link, int count,
                                   const BuiltInHostHandlers *handlers, void *context,
                                   GError **error);
void built_in_hosts_free(BuiltInHosts *hosts);

// The least busy host with room for another game, or NULL. A paced game shares its host with none.
BuiltInHost *built_in_hosts_find_room(const BuiltInHosts *hosts, bool paced);
// For SeatOrder.bot; the seat's label then names the built-in bot.
const char *built_in_host_name(const BuiltInHost *host);
void built_in_host_begin_game(BuiltInHost *host);
void built_in_host_end_game(BuiltInHost *host, int64_t took_ms);
