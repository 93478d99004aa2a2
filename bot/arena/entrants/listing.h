// The contents of a folder in the order that people expect: "map2" before "map10".
#pragma once

#include <glib.h>

// The paths of its entries; the caller unrefs the array.
GPtrArray *listing_read(const char *folder, GError **error);
gboolean listing_is_folder(const char *path);
// Whether it is something that an editor, an archiver or an operating system leaves behind.
gboolean listing_is_clutter(const char *path);
// Its one folder, archive or source file, if all else is clutter and documents; otherwise NULL.
const char *listing_only_content(const GPtrArray *paths);

// Whether `path` is `folder` or lies inside it, once links are followed.
gboolean listing_encloses(const char *folder, const char *path);
