// `parlor-server room`: the owner of a running server acts as its room's host.
#pragma once

#include <glib.h>
#include <stdbool.h>

// With no words, it prints who is here.
bool room_command_run(const char *store_path, char **words, GError **error);
