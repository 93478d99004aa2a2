// The parts of this machine's files that a sandbox sees.
#pragma once

#include <glib.h>

// Adds the arguments that have bubblewrap show them.
void system_files_add_arguments(GStrvBuilder *arguments);
// The path of a program on SANDBOX_PATH, or NULL. The caller frees it.
char *system_files_find_program(const char *name);
