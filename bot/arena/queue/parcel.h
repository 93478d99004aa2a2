// An entrant as one message, for a machine that does not share our disk.
#pragma once

#include "bot/runtime/bot.h"
#include "queue.pb-c.h"

// A packed QueueEntrant.
GBytes *parcel_pack(const Bot *bot, GError **error);
// Writes the files into a folder that is new, or is not there yet, and opens the bot. Whatever the
// parcel holds, nothing outside that folder is written or taken for the bot.
Bot *parcel_open(const Parlor__QueueEntrant *parcel, const char *folder, GError **error);
