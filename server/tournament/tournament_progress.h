// The one place where tournaments start, go from round to round, and end.
#pragma once

#include "server/tournament/tournament_index.h"

// Call once a pass, after the matches have had theirs.
void tournament_progress_update_all(TournamentIndex *tournaments);
// Its first round follows after a short pause.
void tournament_progress_start(TournamentIndex *tournaments, Tournament *tournament);
// `why` is a static sentence. Matches in progress go on, and do not count.
void tournament_progress_abandon(TournamentIndex *tournaments, Tournament *tournament,
                                 const char *why);
// Abandons heats unless all have been played, as only their organiser's connection can play them.
void tournament_progress_cut_off_heats(TournamentIndex *tournaments, Tournament *tournament,
                                       const char *why);
// Its entrants become away, and its heats are cut off.
void tournament_progress_drop_client(TournamentIndex *tournaments, Client *client);
