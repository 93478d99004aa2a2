// The built-in bots of reverse.
#pragma once

#include "bot/strategies/strategy.h"
#include "common/games/reverse/list.h"

extern const StrategySet reverse_strategies;

extern const Strategy reverse_greedy, reverse_casual, reverse_champion;

// The seat's own list, from a sound view.
ReverseList reverse_own_list(const Question *question);
