// Heats: a tournament whose organiser says who meets and makes each match, as the arena does for a
// final. The server counts the results.
#pragma once

#include "server/tournament/tournament_index.h"

void heats_plan(TournamentIndex *tournaments, Client *client, const Parlor__ClientMessage *message);
// For a Create that names a tournament.
void heats_create_match(TournamentIndex *tournaments, Client *client,
                        const Parlor__ClientMessage *message);
