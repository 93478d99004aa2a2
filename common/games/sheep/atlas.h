// The maps that have names: those built into the program, and those drawn from the seed.
#pragma once

#include "common/base/random.h"

// The name at `index`, or NULL past the last.
const char *sheep_atlas_name(int index);
// The index of a name in any letter case, or -1.
int sheep_atlas_find(const char *name);
// The map's text, which the caller frees. Only `flock` depends on the seats.
char *sheep_atlas_text(int index, int seats, const Seed *seed);
