// Handed-in files in memory, and the one way that they get onto the disk.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;    // relative, with no empty, . or .. part
    GBytes *bytes; // NULL for a folder
    bool is_executable;
} HandedFile;

// An array that owns HandedFiles.
GPtrArray *file_set_new(void);
void file_set_add(GPtrArray *files, const char *path, GBytes *bytes, bool is_executable);

// Makes only folders and plain files, inside `folder`. The error is ERROR_USAGE if the path clashes
// with another file's, and otherwise the machine's failure.
bool handed_file_write(const HandedFile *file, const char *folder, GError **error);

// Adds a sentence, as plain text, to an array that owns them. Repeats and those past MAX_REMARKS
// are dropped.
void remarks_add(GPtrArray *remarks, const char *format, ...) G_GNUC_PRINTF(2, 3);
