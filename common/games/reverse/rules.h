// Reverse: a race to sort one list by reversing its front. A move's code is its number.
#pragma once

#include "common/rules/game.h"

extern const Game reverse_game;
