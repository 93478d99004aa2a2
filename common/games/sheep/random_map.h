// Makes the map of `map=random`.
#pragma once

#include "common/base/random.h"

// An 18x14 picture with one wolf, which the caller frees. It looks the same upside down, so its
// two starts are equally good. All its grass can be reached, and it has no dead ends.
char *sheep_random_map(const Seed *seed);
