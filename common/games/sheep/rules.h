// Sheep: eat the grass, and keep away from the wolves.
#pragma once

#include "common/rules/game.h"

enum {
    SHEEP_SURVIVAL_POINTS = 10
};

extern const Game sheep_game;
