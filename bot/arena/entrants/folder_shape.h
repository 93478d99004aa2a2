// Tells from a folder's contents whether it is one hand-in or a collection of them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// `paths` are its listing. A folder with one hand-in below it could be either: it is a collection
// unless it is `among_others`.
bool folder_shape_is_single(const char *folder, const GPtrArray *paths, bool among_others);

// Whether it has bots in several subfolders or archives, and none beside them.
bool folder_shape_is_class(const char *folder);
// Whether it is not one hand-in, and has more than one bot.
bool folder_shape_holds_several(const char *folder, const GPtrArray *paths);
