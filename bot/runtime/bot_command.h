// The commands that compile and run a bot, made from the table of languages.
#pragma once

#include "bot/runtime/bot.h"
#include "bot/runtime/source/language.h"

// The program's path, where this bot will look for it. The error names the package.
char *bot_command_find_program(const Bot *bot, const char *name, const char *package,
                               GError **error);
// Paths as the program sees them. The caller frees all of these.
char *bot_command_own_path(const Bot *bot, const char *file);
char *bot_command_tool_path(const Bot *bot, const char *name);

// For a bot whose files are in place, as is its folder of tools if it is to be compiled. They fail
// only if this machine is at fault.
GStrv bot_command_to_compile(const Bot *bot, const Language *language, GError **error);
// With no language, the bot's file is a program itself.
GStrv bot_command_to_run(const Bot *bot, const Language *language, GError **error);
