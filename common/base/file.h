// Reads files that users name, which may be anything.
#pragma once

#include <glib.h>

// The whole file and a NUL after it, for the caller to free; `size` may be NULL. A longer file, or
// an endless one, is refused as soon as that shows.
char *file_read(const char *path, size_t max_bytes, size_t *size, GError **error);

// Lifts this process's limit on open files, usually 1024, as far as it may.
void file_allow_many_open(void);
