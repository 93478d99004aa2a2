// Finds the lines of a bot's own files that its errors point to, in what Python, Node, Java and
// the compilers write.
#pragma once

#include "common/base/message_json.h"

enum {
    MAX_ERROR_MARKS = 20
};

// Adds {"file", "line", "text", "turn"} to the array, once for each line. `log` is valid UTF-8, and
// its lines may start with "[turn N] " or "[out] ". `files` ends with NULL.
void error_marks_add(json_t *marks, const char *log, const char *const *files);
