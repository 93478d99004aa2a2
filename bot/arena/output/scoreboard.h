// A final's standings for the terminal, as the server has them.
#pragma once

#include "parlor.pb-c.h"

// With the heading, and the finalists of a heat that is yet to be played.
void scoreboard_print(const Parlor__Tournament *final);
