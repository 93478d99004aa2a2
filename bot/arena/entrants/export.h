// Reads a learning platform's export from a folder.
#pragma once

#include "bot/arena/hand_ins/submission.h"

// The folder, or one that it merely encloses, if most of what that holds is in a platform's layout;
// otherwise NULL. The caller frees it.
char *export_find(const char *folder);

// What the layout says of one file or folder at the top of an export; NULL if it is in none.
LayoutPath *export_identify(const char *path, bool is_in_export);
// Adds its files to their owner's submission. `problems` is as class_archive_unpack fills it.
void export_collect(const char *path, GHashTable *problems, Submission *submission);

// Whether the files of a bot are those of several students.
bool export_is_mistaken_for(const Bot *bot);
