// Temporary folders for compiled bots and the sandbox's copies. They all lie in one private folder,
// which goes when the last of them is released or when we end, however we end.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    NOBODY = 65534 // the user and group that root hands the sandbox to
};

// A new, empty folder that the sandbox can read.
char *workspace_claim(GError **error);
// Removes the folder and frees the path, which may be NULL.
void workspace_release(char *folder);

// Writes a file that the sandbox can read, and the folders that lead to it.
bool workspace_write(const char *folder, const char *name, const char *bytes, size_t size,
                     bool executable, GError **error);

// Keeps the folders for the program that we are about to become.
void workspace_keep_across_exec(void);
