// Plays bots of any kind in the seats that one link holds, in any number of matches. Built-in bots
// think inside bot_host_take; programs are child processes.
#pragma once

#include "bot/runtime/bot_seat.h"

typedef struct BotHost BotHost;

typedef struct {
    // Asked once for each seat that is `mine`, inside bot_host_take of the first Table that shows
    // it so. Returns a prepared bot that outlives the match, or NULL to leave the seat alone.
    const Bot *(*bot_for_seat)(void *context, const Parlor__Table *table, int seat);
    // The match is over and its programs have gone: inside bot_host_take of the Result, or later
    // from the loop. The reports are by seat. It must not free the host.
    void (*match_done)(void *context, const Parlor__Result *result, const SeatReport *reports);
} BotHostHandlers;

// The link must outlive the host.
BotHost *bot_host_new(struct event_base *loop, Link *link, const BotHostOptions *options,
                      const BotHostHandlers *handlers, void *context);
// Kills every program.
void bot_host_free(BotHost *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BotHost, bot_host_free)

// Offer it every message. True if that answered the host's own request or move, as an Error may.
bool bot_host_take(BotHost *host, const Parlor__ServerMessage *message);
// Call it from the link's `ready`, after a reconnection.
void bot_host_reconnected(BotHost *host);
// Forgets a match and kills its programs, with no call of `match_done`. True if it had the match.
bool bot_host_drop(BotHost *host, const char *match);
