// A student's files in their three forms: a file set, JSON, and the bytes that are stored.
// Any thread may call these.
#pragma once

#include "bot/arena/hand_ins/file_set.h"
#include "bot/arena/league/core/league_json.h"

// A set of one file. Of a name with folders, the last part is taken.
GPtrArray *upload_from_file(const char *name, GBytes *bytes, size_t max_bytes, GError **error);
// From [{"path", "text" or "base64"}].
GPtrArray *upload_from_json(const json_t *list, size_t max_bytes, GError **error);
json_t *upload_to_json(const GPtrArray *files);

size_t upload_size(const GPtrArray *files);
// A new set, with the archives unpacked. A lone archive loses the folder that holds everything.
GPtrArray *upload_unpack(const GPtrArray *files, size_t max_bytes, GPtrArray *remarks,
                         GError **error);

GBytes *upload_pack(const GPtrArray *files);
GPtrArray *upload_from_packed(GBytes *packed);
