// Brings the unfinished tournaments back from the store, with all their entrants away. Heats
// cannot go on, and end.
#pragma once

#include "server/tournament/tournament_index.h"

// At the start, after the matches.
bool tournament_loader_load_unfinished(TournamentIndex *tournaments, Players *players,
                                       GError **error);
