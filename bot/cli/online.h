// parlor-bot's time on a server: it gets seats, plays them, and says how each match went.
#pragma once

#include "bot/runtime/bot.h"
#include "common/session/link.h"

// Seats come from one of `join`, `settings` and the link's `orders_from`.
typedef struct {
    LinkOptions link;
    // Prepared. NULL plays the built-in bot that each seat is named after, and keeps its time.
    const Bot *bot;
    const char *join;
    const Settings *settings; // of the game to queue for
    const char *against;
    int matches; // 0 for no end
    int at_once;
    int seats; // 0 leaves it to the server
    bool quiet;
} OnlinePlan;

// Returns once the matches are played, or on SIGINT or SIGTERM.
bool online_play(const OnlinePlan *plan, GError **error);
