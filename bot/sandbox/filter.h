// The system calls that a sandboxed program is refused.
#pragma once

#include <stdbool.h>

// A descriptor from which bubblewrap can read the filter once, or -1 with errno. The caller closes
// it. Whoever gets `makes_namespaces` must keep its programs from making any.
int filter_open(bool makes_namespaces);
