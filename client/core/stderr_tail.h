// Drains a child's errors, so that it never blocks on them, and keeps their end.
#pragma once

#include "common/base/child.h"

typedef struct StderrTail StderrTail;

// The child must have a pipe for its errors, and must outlive this.
StderrTail *stderr_tail_new(struct event_base *loop, const Child *child);
void stderr_tail_free(StderrTail *words);

// The last line as plain text, without a leading "parlor-NAME: "; NULL if the child wrote
// nothing. The caller frees it.
char *stderr_tail_line(StderrTail *words);
