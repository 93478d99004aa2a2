// Makes a bot ready to play, once: finds its interpreter, copies its files for the sandbox, and
// compiles it. That fails only if this machine is at fault. A bot that is itself at fault gets a
// bot_problem, and is `crashed` in every game that it plays.
#pragma once

#include "bot/runtime/bot.h"

typedef struct Preparation Preparation;

// Called once, from the loop, and may free the preparation. `error` is NULL if the bot can be
// played.
typedef void PreparationDone(void *context, const GError *error);

// The sandbox may be NULL. The bot outlives the preparation.
Preparation *preparation_start(struct event_base *loop, Bot *bot, Sandbox *sandbox,
                               PreparationDone *done, void *context);
// A bot whose preparation is freed early can never play.
void preparation_free(Preparation *preparation);

// The same for one that has no loop. It blocks for up to COMPILE_MS.
bool bot_prepare(Bot *bot, Sandbox *sandbox, GError **error);
