// The built-in bots of sheep.
#pragma once

#include "bot/strategies/strategy.h"

extern const Strategy sheep_grazer, sheep_voter, sheep_casual, sheep_forager, sheep_champion;
extern const StrategySet sheep_strategies;
