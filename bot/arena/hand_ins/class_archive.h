// Unpacks an archive that may hold a whole class, so that it can be read like any folder.
#pragma once

#include <glib.h>
#include <stdbool.h>

// The archives in it stay packed. Where a file could not be unpacked there is an empty one, and
// `problems`, which owns its keys and values, maps its path to the cause. `remarks` is told of
// files that could not even be placed. What is wrong with the whole is an ERROR_USAGE.
bool class_archive_unpack(GBytes *bytes, const char *folder, GHashTable *problems,
                          GPtrArray *remarks, GError **error);
