// The host's commands on a store, which work whether or not its server is running.
#pragma once

#include <glib.h>
#include <stdbool.h>

// With `password` NULL, it makes one up and prints it.
bool host_commands_reset_password(const char *store_path, const char *name, const char *password,
                                  GError **error);
bool host_commands_remove_account(const char *store_path, const char *name, GError **error);
// Never replaces a file, and leaves none unless the copy is whole and on the disk.
bool host_commands_back_up(const char *store_path, const char *copy_path, GError **error);
