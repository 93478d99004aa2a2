// Runs a program such as the compiler to its end, under the same care as a bot program.
#pragma once

#include "common/brain/brain.h"

typedef struct Tool Tool;

// Called once, from the loop, and may free the tool. `problem` is NULL if the program succeeded, or
// else its stderr and what went wrong, as plain lines.
typedef void ToolDone(void *context, const char *problem);

Tool *tool_start(struct event_base *loop, const BrainOptions *options, int limit_ms, ToolDone *done,
                 void *context);
// Kills the program if it still runs.
void tool_free(Tool *tool);

// The same for one that has no loop. It blocks, and returns the problem for the caller to free.
char *tool_run(const BrainOptions *options, int limit_ms);
