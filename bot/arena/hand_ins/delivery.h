// Turns the files of one delivery into a bot. It blocks, and any thread may call it.
#pragma once

#include "bot/arena/hand_ins/archive_reader.h"
#include "bot/arena/hand_ins/limits.h"
#include "bot/runtime/bot.h"

#define DELIVERY_ALLOWANCE ((Allowance){MAX_DELIVERY_BYTES, MAX_DELIVERY_FILES})

// A new file set, in which each archive has become a folder of the same name. One that the
// student's code names in quotes is data, and stays. `remarks` is told of all that is left out.
GPtrArray *delivery_unpack(const GPtrArray *files, Allowance allowance, GPtrArray *remarks,
                           GError **error);

// Unpacks the files into a new folder and opens the bot in it. A delivery with no bot for the game
// is an ERROR_USAGE, with a sentence for its owner; any other error is the machine's.
Bot *delivery_open(const GPtrArray *files, const Game *game, const char *folder, GPtrArray *remarks,
                   GError **error);
