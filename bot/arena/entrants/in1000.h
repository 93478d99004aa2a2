// What a competition must know of the course IN1000: how its hand-ins look, and what they assume.
#pragma once

#include "bot/arena/contest/contest.h"

// Whether the folder itself holds a brain beside the course's other files, as a student's does.
bool in1000_is_project(const char *folder);

// These add warnings where there is cause.
void in1000_warn_of_several_brains(Entrant *entrant);
void in1000_warn_of_maps(Contest *contest);
