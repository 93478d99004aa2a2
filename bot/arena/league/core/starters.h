// The bots that a student can start from.
#pragma once

#include "bot/arena/league/core/league_json.h"
#include "common/rules/game.h"

// [{"path", "text"}] for the languages that this machine has, the one to start from first.
json_t *starters_describe(const Game *game);
