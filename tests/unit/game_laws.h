// What the simulation knows of particular games: laws/GAME.c, beside the general checks.
#pragma once

#include "common/rules/game.h"
#include "game_list.h"

// Checks one viewer's views from before and after a turn.
typedef void GameLaw(const ProtobufCMessage *before, const ProtobufCMessage *after, int viewer,
                     bool over);

#define DECLARE_LAW(name) GameLaw name##_law;
EACH_GAME_WITH_LAW(DECLARE_LAW)

// NULL if the game has no laws of its own.
GameLaw *game_law(const Game *game);
