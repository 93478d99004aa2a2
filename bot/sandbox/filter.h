// The system calls that a sandboxed program is refused.
#pragma once

// A descriptor from which bubblewrap can read the filter once, or -1. The caller closes it.
int filter_open(void);
