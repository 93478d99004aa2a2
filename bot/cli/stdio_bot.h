// `parlor-bot BOT --stdio`: the program's side of the JSON line protocol, for any kind of bot.
#pragma once

#include "bot/runtime/bot.h"

// Answers the questions on stdin until they end. The bot is prepared, and has no sandbox.
bool stdio_bot_serve(const Bot *bot, GError **error);
