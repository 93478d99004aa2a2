// The built-in bots, as parlor-bot lists them, and choosing a bot.
#pragma once

#include "client/screen/app/dialogs.h"
#include "common/rules/game.h"

typedef void BotHandler(Page *owner, const char *bot);

// Adds the game's bots to a choice, the default opponent first, and then OWN_BOT.
void bots_add_choices(Choice *choice, const Game *game);
// Hands over the label of one of those choices, or for OWN_BOT what the user then types.
void bots_take_choice(Page *owner, const char *label, BotHandler *chosen);
// Both in one.
void bots_choose(Page *owner, const Game *game, const char *title, BotHandler *chosen);

// `champion`, or else the last that the game lists. The caller frees it.
char *bots_strongest(const Game *game);
