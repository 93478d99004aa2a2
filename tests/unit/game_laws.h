// What the simulation knows of particular games. A game that is not here gets the general checks.
#pragma once

#include "common/rules/game.h"

// Checks one viewer's views from before and after a turn.
typedef void GameLaw(const ProtobufCMessage *before, const ProtobufCMessage *after, int viewer,
                     bool over);

// NULL if the game has no laws of its own.
GameLaw *game_law(const Game *game);
