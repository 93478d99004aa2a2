// Starts a prepared bot as a program.
#pragma once

#include "bot/runtime/bot.h"

// Sets how to start the bot, which has no problem. Returns its place in the sandbox, which must
// outlive the brain, or NULL if it has none. A built-in bot runs as `parlor-bot BOT --stdio`.
SandboxCell *launch_options(const Bot *bot, BrainOptions *options);

// Makes this process the program of a bot that has no sandbox. It returns only on failure.
bool launch_in_our_place(const Bot *bot, GError **error);
