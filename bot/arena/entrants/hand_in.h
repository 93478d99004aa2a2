// Tells from a folder's contents what the organiser or a student meant by it.
#pragma once

#include "bot/runtime/bot.h"

// Whether a folder on the command line is one hand-in, and not a collection of them. A folder with
// one hand-in below it could be either: it is a collection unless it is `among_others`.
bool hand_in_is_single(const char *folder, const GPtrArray *paths, bool among_others);

// For a folder that is no bot as it stands: its only program, or NULL if it has none or several.
Bot *hand_in_only_program(const char *folder, const Game *game);

// Whether this is, or is a folder with, a zip file or the like.
bool hand_in_is_packed(const char *path);
