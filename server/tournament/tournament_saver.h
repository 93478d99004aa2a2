// The tournaments' part in a commit. Writing changes nothing in them, so it can be tried again.
#pragma once

#include "server/tournament/tournament_index.h"

bool tournament_saver_write(const TournamentIndex *tournaments, GError **error);
// Once the commit has succeeded. Tournaments that have ended then leave memory.
void tournament_saver_mark_saved(TournamentIndex *tournaments);
