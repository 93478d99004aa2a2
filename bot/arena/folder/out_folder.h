// An output folder and its competition.json, which keeps what a later run and the final need.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"
#include "common/base/message_json.h"

// Makes or locks the folder for a contest that has its entrants and maps. That gives the contest
// its seed (`seed`, or else the kept one, or else a new one), and its entrants their digests and
// intakes. A folder that holds another competition, or other people's files under our names, is
// refused.
OwnFiles *out_folder_claim(const char *path, Contest *contest, const char *seed, GError **error);

// Writes competition.json.
bool out_folder_save(OwnFiles *folder, const Contest *contest, GError **error);

// Reads one of the folder's JSON files, and checks its version. The caller frees it.
json_t *out_folder_read(const char *path, const char *file, GError **error);
// Opens the bot that competition.json names in an entrant's "bot".
Bot *out_folder_open_bot(const char *path, const char *kept, const Game *game, GError **error);

#define OUT_FOLDER_MANIFEST "competition.json"
#define OUT_FOLDER_FINAL "live-final"
// Begins the names of a final's results while a later final is unfinished.
#define OUT_FOLDER_EARLIER "earlier-"
#define OUT_FOLDER_STANDINGS "standings.json"
enum {
    OUT_FOLDER_VERSION = 1
};
