// The one way that the arena writes, moves and removes its outputs. It replaces or removes a file
// only if it wrote that file and nobody has changed it since. Anything else that is in the way goes
// into the folder kept/, under a name that is free, and stderr says so.
//
// Each file appears whole or not at all, and the process may be killed at any moment.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct OwnFiles OwnFiles;

// Makes the folder if need be, and locks it against other writers.
OwnFiles *own_files_open(const char *folder, GError **error);
void own_files_free(OwnFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OwnFiles, own_files_free)

const char *own_files_folder(const OwnFiles *files);

bool own_files_make_folder(OwnFiles *files, const char *name, GError **error);

// A name is a path from the folder, such as "logs/a.log". Folders on the way are made.
bool own_files_write(OwnFiles *files, const char *name, const void *bytes, size_t size,
                     GError **error);
// The same, for a file that only its owner may read.
bool own_files_write_private(OwnFiles *files, const char *name, const void *bytes, size_t size,
                             GError **error);
// Afterwards nothing has that name.
bool own_files_remove(OwnFiles *files, const char *name, GError **error);
// Removes what we wrote into a subfolder, except the names in `wanted`, a set.
bool own_files_remove_others(OwnFiles *files, const char *subfolder, GHashTable *wanted,
                             GError **error);
// Removes all that we wrote under names that start like this.
bool own_files_remove_all(OwnFiles *files, const char *prefix, GError **error);
// Takes the names of removed files out of the folder's record too.
bool own_files_forget_removed(OwnFiles *files, GError **error);
// The file stays as much or as little ours as it was.
bool own_files_move(OwnFiles *files, const char *from, const char *to, GError **error);
// Whether we have written a file of that name, whatever has become of it.
bool own_files_knows(const OwnFiles *files, const char *name);

// For an SVG picture at any path. As there is no folder of ours to keep a record in, it ends in a
// comment with its own checksum. What is in the way is kept beside it, under a numbered name.
bool own_files_write_picture(const char *path, const char *svg, GError **error);
