// The files that make up a bot that is a folder.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Its regular files, as sorted paths from the folder. Links, hidden files, caches and Python's
// virtual environments are left out. Past a limit the list is cut short and `excess` is set to a
// sentence. The caller frees both.
GStrv bot_folder_list(const char *folder, char **excess);
