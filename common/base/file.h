// Reads files that users name, which may be anything, and writes those that only we may read.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The whole file and a NUL after it, for the caller to free; `size` may be NULL. A longer file, or
// an endless one, is refused as soon as that shows.
char *file_read(const char *path, size_t max_bytes, size_t *size, GError **error);

// A path in the user's state folder. The caller frees it.
char *file_state_path(const char *name);
// Writes a file of mode 0600, whole or not at all, and makes its folder.
bool file_write_private(const char *path, const void *bytes, size_t size, GError **error);
// The same, but a file that is there stays: programs that start together end up with the same one.
bool file_create_private(const char *path, const void *bytes, size_t size, GError **error);

// Lifts this process's limit on open files, usually 1024, as far as it may.
void file_allow_many_open(void);
