// The games in an output folder. A game's replay is named by all that decides the result, and
// appears whole or not at all, so a game is played if and only if its replay is there, and is of
// that game.
//
// The contest's games are laid out, and its entrants have their digests.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"

#define GAME_FILES_SET_ASIDE "set-aside"

// Sets aside the files of games that are not in the contest, takes back those that are again, and
// gives each matchup the result that its replay shows. Left to be played again are the games of the
// entrants marked in `again`, and those where a seat crashed before its first move, which it
// counts.
bool game_files_resume(OwnFiles *files, Contest *contest, const bool *again, size_t *early_crashes,
                       GError **error);
// The matchup's record, for the caller to free. NULL if it is missing, damaged or of another game.
Record *game_files_load(const char *folder, const Contest *contest, size_t number);
// Removes the files of every game but the matchups that are played.
bool game_files_prune(OwnFiles *files, const Contest *contest, GError **error);

// For a matchup that has just been played.
bool game_files_write(OwnFiles *files, const Contest *contest, const Matchup *matchup,
                      const JobResult *result, GError **error);

// What the files of a game are called; the caller frees it. The paths start at the output folder.
char *game_files_name(const Contest *contest, const Matchup *matchup);
#define GAME_REPLAY_PATH "replays/%s.replay"
#define GAME_LOG_PATH "logs/%s.%d.log"
