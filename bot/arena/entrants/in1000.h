// What a competition must know of the course IN1000: how its hand-ins look, and what they assume.
#pragma once

#include "bot/arena/contest/contest.h"

#define IN1000_BRAIN_FILE "sauehjerne.py"

// Whether the folder itself holds a brain beside the course's other files, as a student's does.
bool in1000_is_project(const char *folder);

// Whether that is the name, in lower case and without .py, of a file that came with the course.
bool in1000_is_course_file(const char *stem);

// Adds a warning if course brains are to play on maps of another size.
void in1000_warn_of_maps(Contest *contest);
