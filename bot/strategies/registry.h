// The built-in bots of every game, by name.
#pragma once

#include "bot/strategies/strategy.h"

// A strategy as a user picked it.
typedef struct {
    const Strategy *strategy;
    int parameter;
} StrategyChoice;

// The game's strategy at `index`, or NULL past the last. The first is `random`.
const Strategy *strategy_at(const Game *game, int index);
// Whether the text, up to any colon, names a strategy of that game, or with NULL of any game.
bool strategy_exists(const char *text, const Game *game);
// Reads "name" or "name:N" in any letter case. With a NULL game, the first game that has it counts.
bool strategy_choose(StrategyChoice *choice, const char *text, const Game *game, GError **error);
// "random, draw, ...", for every game if it is NULL. The caller frees it.
char *strategy_list_names(const Game *only);

// A strategy in one match. Plain data; zeroed but for `choice`, it is ready for the first turn.
typedef struct {
    StrategyChoice choice;
    bool started;
    bool (*view_is_sound)(const Question *question);
    void *memory;
    Random dice;
} StrategyRun;

// The move, or NULL if the view is none that the game could have made.
const char *strategy_run_choose(StrategyRun *run, const Question *question);
void strategy_run_clear(StrategyRun *run);
