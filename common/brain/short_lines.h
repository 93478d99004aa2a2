// The questions of one game for a course brain, which hold only what has changed. The first is a
// whole line. Each later one has "turn", the fields of "view" that differ from the last (null for
// one that has gone), and "kept": {LIST: [HEAD, TAIL]} for the items that a changed list leaves
// out.
#pragma once

#include "common/brain/question.h"

typedef struct ShortLines ShortLines;

ShortLines *short_lines_new(void);
void short_lines_free(ShortLines *lines);

// Newline included.
void short_lines_append(ShortLines *lines, const Question *question, GString *out);
