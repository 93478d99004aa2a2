// An output folder and its competition.json, which keeps what a later run and the final need.
#pragma once

#include "bot/arena/contest.h"
#include "common/message_json.h"

typedef struct Folder Folder;

// Makes or locks the folder for a contest that has its entrants and maps. That gives the contest
// its seed (`seed`, or else the kept one, or else a new one), and its entrants their digests and
// intakes. A folder that holds another competition, or other people's files under our names, is
// refused.
Folder *folder_claim(const char *path, Contest *contest, const char *seed, GError **error);
void folder_free(Folder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Folder, folder_free)

// Writes competition.json.
bool folder_save(const Folder *folder, const Contest *contest, GError **error);

// Reads one of the folder's JSON files, and checks its version. The caller frees it.
json_t *folder_read(const char *path, const char *file, GError **error);

#define FOLDER_MANIFEST "competition.json"
#define FOLDER_STANDINGS "standings.json"
enum {
    FOLDER_VERSION = 1
};
