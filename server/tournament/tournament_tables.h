// A tournament's matches: making them from its pairings, and taking their results.
#pragma once

#include "server/tournament/tournament_index.h"

// Starts the matches of a few pairings, so that a large round holds up nobody else.
void tournament_tables_seat_some(TournamentIndex *tournaments, Tournament *tournament);
// Makes the match that pairing's. It may be new, or from before a restart.
void tournament_tables_attach(Tournament *tournament, guint index, Match *match);
// Has its matches paced, or no longer, by whether bots alone play while somebody watches.
void tournament_tables_set_pace(TournamentIndex *tournaments, const Tournament *tournament);
// Resigns the entrant's seat, if it has one.
void tournament_tables_resign(TournamentIndex *tournaments, const TournamentEntrant *entrant);

// Of the matches that have ended since the last commit. It must run before each commit, and may
// run more often.
void tournament_tables_take_results(TournamentIndex *tournaments);
