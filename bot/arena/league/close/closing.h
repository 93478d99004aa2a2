// Closes the league: another process holds an ordinary competition among the versions that count.
// Its seed is stored first, so a restart goes on with the same games.
#pragma once

#include "bot/arena/league/play/leaderboard.h"

// The command of parlor-arena that takes a plan's folder and the folder for the results.
#define CLOSING_COMMAND "league-close"

typedef struct Closing Closing;

// It goes on with a close that had begun.
Closing *closing_new(const LeagueBase *base, Ladder *ladder, Leaderboard *board);
void closing_free(Closing *closing);

// Closes an open league, or starts afresh on one that is closing or closed. Games that have been
// played are not played again.
bool closing_begin(Closing *closing, GError **error);
// Call it when the ladder has changed, as it waits until every version has been checked.
void closing_look(Closing *closing);

// A line on how far it has come, and NULL or why it has failed. They belong to it.
const char *closing_progress(const Closing *closing);
const char *closing_failure(const Closing *closing);
