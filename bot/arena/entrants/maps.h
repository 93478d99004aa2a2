// Gives a contest its settings and maps.
#pragma once

#include "bot/arena/contest/contest.h"

// `settings` are KEY=VALUE, and `maps` are files, folders of files or built-in names; either list
// may be NULL. Call it after the entrants are added, as it warns those that a map does not suit.
bool maps_load(Contest *contest, char *const *settings, char *const *maps, GError **error);
// The same, but what is not given stays as in `kept`, which may be NULL.
bool maps_load_over(Contest *contest, const Contest *kept, char *const *settings, char *const *maps,
                    GError **error);

// Whether the file can be read as one of the game's maps.
bool maps_is_map(const Game *game, const char *path);
