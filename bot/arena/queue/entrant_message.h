// An entrant as one message, for a machine that does not share our disk.
#pragma once

#include "bot/runtime/bot.h"
#include "queue.pb-c.h"

// A packed QueueEntrant.
GBytes *entrant_message_pack(const Bot *bot, GError **error);
// Writes the files into a folder that is new, or is not there yet, and opens the bot. Whatever the
// message holds, nothing outside that folder is written or taken for the bot.
Bot *entrant_message_open(const Parlor__QueueEntrant *message, const char *folder, GError **error);
