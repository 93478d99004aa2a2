// The games in an output folder. A game's replay is named by all that decides the result, and
// appears whole or not at all, so a game is played if and only if its replay is there.
//
// The contest's games are laid out, and its entrants have their digests.
#pragma once

#include "bot/arena/contest/contest.h"
#include "bot/arena/folder/own_files.h"

// Sets aside the files of games that are not in the contest, takes back those that are again, and
// gives each matchup the state and result that its files show.
bool game_files_resume(OwnFiles *files, Contest *contest, GError **error);
// Removes the files of every game but the matchups that are played.
bool game_files_prune(OwnFiles *files, const Contest *contest, GError **error);

// For a matchup that has just been played.
bool game_files_write(OwnFiles *files, const Contest *contest, const Matchup *matchup,
                      const JobResult *result, GError **error);

// What the files of a game are called; the caller frees it. The paths start at the output folder.
char *game_files_name(const Contest *contest, const Matchup *matchup);
#define GAME_REPLAY_PATH "replays/%s.replay"
#define GAME_LOG_PATH "logs/%s.%d.log"
