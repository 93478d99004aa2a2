// What the names of handed-in files say.
#pragma once

#include <stdbool.h>

// The name in composed UTF-8, as a Mac stores it decomposed. The caller frees it.
char *file_name_clean(const char *name);

// A jar is a bot, and no archive.
bool file_name_is_archive(const char *path);
// Whether it could be a bot or hold one: a source file, a jar, a `run` or an archive.
bool file_name_is_code(const char *path);
// Whether any part of the path is hidden, a cache, or installed Python packages.
bool file_name_is_clutter(const char *path);
// The last part of the path without its ending, or both of .tar.gz. The caller frees it.
char *file_name_stem(const char *path);
