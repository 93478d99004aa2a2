// Maps of sheep drawn from a seed, as pictures that the caller frees. The stones and the grass look
// the same after half a turn, and there are no dead ends or walled-off cells.
#pragma once

#include "common/base/random.h"

// The course's size, with one wolf and two equally good starts, whatever the seats.
char *sheep_random_map(int seats, const Seed *seed);
// With room, grass and wolves to suit the seats, and a start for each.
char *sheep_random_flock_map(int seats, const Seed *seed);
