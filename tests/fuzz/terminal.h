// A pretended terminal for the full-screen client, whose user quits once the choices are used up.
#pragma once

#include "tests/fuzz/choices.h"

// For the next screen that opens. Without `types`, its user only looks.
void terminal_pretend(Choices *choices, bool types);
