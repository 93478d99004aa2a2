// Searches for a way out from among several wolves, whatever their dice.
#pragma once

#include "bot/strategies/sheep/scene.h"

// The ticks that the sheep is sure to live if it begins with this open move, counted up to a
// horizon that is the same for every move. It goes only where the doom lets it outlast each
// wolf for `ticks`.
int escape_length(const Scene *scene, const Doom *doom, int ticks, int move);
