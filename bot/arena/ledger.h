// The games in an output folder. A game's replay is its entry: the file is named by all that
// decides the result, and appears whole or not at all, so a game is played if and only if its file
// is there.
#pragma once

#include "bot/arena/contest.h"

typedef struct Ledger Ledger;

// The contest is scheduled, its entrants have their digests, and it outlives the ledger.
Ledger *ledger_open(const char *folder, Contest *contest, GError **error);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

// Sets aside the files of games that are not in the schedule, takes back those that are again, and
// gives each fixture the state and result that its files show.
bool ledger_resume(Ledger *ledger, GError **error);
// Deletes the files of every game but the fixtures that are played.
bool ledger_prune(Ledger *ledger, GError **error);

// For a fixture that has just been played, or found late.
bool ledger_write(Ledger *ledger, const Fixture *fixture, const JobResult *result, GError **error);

// What the files of a game are called; the caller frees it. The paths start at the output folder.
char *ledger_game_name(const Contest *contest, const Fixture *fixture);
#define LEDGER_REPLAY_PATH "replays/%s.replay"
#define LEDGER_LOG_PATH "logs/%s.%d.log"
