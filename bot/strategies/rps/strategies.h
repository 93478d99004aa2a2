// The built-in bots of rps.
#pragma once

#include "bot/strategies/strategy.h"

extern const StrategySet rps_strategies;

extern const Strategy rps_sequential, rps_most_common, rps_historian, rps_casual, rps_champion;
