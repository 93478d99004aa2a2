// Who meets whom in a game of two seats. For each of a contender's games, every other contender
// draws a fixed number, and the highest is the rival. So the rivals are always an even sample of
// the present field, and a newcomer changes about as many games as it plays itself.
#pragma once

#include "bot/arena/league/play/contender.h"

// `field` holds all Contenders, this one too. Call this also when its version has changed.
void rival_draw_enter(const GPtrArray *field, Contender *contender);
// Nobody meets it any more. It keeps its own rivals.
void rival_draw_leave(const GPtrArray *field, Contender *contender);
