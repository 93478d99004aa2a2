// Tells a failure of this machine from one of the program that met it.
#pragma once

#include <stdint.h>

// The processes that the kernel has killed for want of memory since it started.
int64_t machine_memory_kills(void);

// If a failed program's last words name something that the machine is indeed short of, a static
// sentence on that; otherwise NULL. The words alone prove nothing, as any program can say them.
const char *machine_find_shortage(const char *last_words);

// How many bot programs our limits on descriptors and processes leave room for; at least 1.
int machine_most_programs(void);
