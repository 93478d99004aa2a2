// Finds a game's drawings. A game that has none of its own gets the general ones.
#pragma once

#include "client/drawing/plain_drawing.h"
#include "client/drawing/screen_drawing.h"

const PlainDrawing *plain_drawing(const Game *game);
const ScreenDrawing *screen_drawing(const Game *game);
