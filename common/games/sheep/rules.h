// Sheep: eat the grass, and keep away from the wolves.
#pragma once

#include "common/games/game.h"

enum {
    SHEEP_SURVIVAL_POINTS = 10
};

extern const Game sheep_game;
