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
// Once it is done: whether its problem is this machine's fault.
bool tool_was_failed_by_machine(const Tool *tool);
