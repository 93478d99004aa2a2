// Settings as people type them: `--set KEY=VALUE`, where a value may name a file.
#pragma once

#include "common/rules/game.h"

// Takes one value; for a file setting it is a built-in name or a path, which is read and checked.
// `notes`, if given, gets lines for the user on how the file was read.
bool settings_arguments_set(Settings *settings, const char *key, const char *value, GString *notes,
                            GError **error);

// From a NULL-terminated list of KEY=VALUE (or NULL), checked as a whole but not resolved.
// Notes go to stderr.
Settings *settings_arguments_parse(const Game *game, char *const *arguments, GError **error);
