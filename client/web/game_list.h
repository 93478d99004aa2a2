// What the page offers: each game with its rules, settings and built-in bots.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// Asks parlor-bot for the bots. The caller owns the list.
json_t *game_list_load(GError **error);
// Whether this is, to the letter, the name of a built-in bot that plays the game.
bool game_list_has_bot(const json_t *games, const char *game, const char *bot);
