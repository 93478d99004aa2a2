// Runs a program such as the compiler to its end, under the same care as a bot program.
#pragma once

#include "common/brain/brain.h"

// Blocks. Returns NULL if it succeeds, or else its stderr and what went wrong, as plain lines that
// the caller frees.
char *tool_run(const BrainOptions *options, int limit_ms);
