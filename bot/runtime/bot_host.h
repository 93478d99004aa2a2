// Plays bots of any kind in the seats that one link holds, in any number of matches. Built-in bots
// think inside bot_host_take; programs are child processes.
#pragma once

#include "bot/runtime/bot.h"
#include "common/session/link.h"

typedef struct BotHost BotHost;

// How one of our seats went.
typedef struct {
    const Bot *bot; // NULL for a seat that we did not play
    // NULL, or why it is out in a beginner's words, which may say more than the Outcome's detail.
    const char *why;
    const BrainLog *log; // NULL for a built-in bot
    BrainTimes times;    // zeros for a built-in bot
} SeatReport;

typedef struct {
    // For matches made with holders_keep_time: programs are timed here by the match's move_ms and
    // bank_ms, only while they have a place at the gate. A built-in bot pays for its own thinking.
    bool keep_time;
    Gate *gate;           // may be NULL, and may be shared between hosts
    bool built_ins_apart; // run built-in bots as programs too, so that they cannot block the loop
    bool echo_logs;       // as in BrainOptions
} BotHostOptions;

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
