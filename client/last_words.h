// Drains a child's errors, so that it never blocks on them, and keeps their end.
#pragma once

#include "common/base/child.h"

typedef struct LastWords LastWords;

// The child must have a pipe for its errors, and must outlive this.
LastWords *last_words_new(struct event_base *loop, const Child *child);
void last_words_free(LastWords *words);

// The last line as plain text, without a leading "parlor-NAME: "; NULL if the child wrote
// nothing. The caller frees it.
char *last_words_line(LastWords *words);
