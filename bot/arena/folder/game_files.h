// The games in an output folder. A game's replay is its entry: the file is named by all that
// decides the result, and appears whole or not at all, so a game is played if and only if its file
// is there.
#pragma once

#include "bot/arena/contest/contest.h"

typedef struct GameFiles GameFiles;

// The contest is scheduled, its entrants have their digests, and it outlives them.
GameFiles *game_files_open(const char *folder, Contest *contest, GError **error);
void game_files_free(GameFiles *game_files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameFiles, game_files_free)

// Sets aside the files of games that are not in the schedule, takes back those that are again, and
// gives each matchup the state and result that its files show.
bool game_files_resume(GameFiles *game_files, GError **error);
// Deletes the files of every game but the matchups that are played.
bool game_files_prune(GameFiles *game_files, GError **error);

// For a matchup that has just been played, or found late.
bool game_files_write(GameFiles *game_files, const Matchup *matchup, const JobResult *result,
                      GError **error);

// What the files of a game are called; the caller frees it. The paths start at the output folder.
char *game_files_name(const Contest *contest, const Matchup *matchup);
#define GAME_REPLAY_PATH "replays/%s.replay"
#define GAME_LOG_PATH "logs/%s.%d.log"
