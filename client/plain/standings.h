// A tournament's standings and pairings, as lines.
#pragma once

#include "client/tournament/tournament_view.h"

void plain_standings_print(const Parlor__Tournament *tournament);
// Those of the latest round, numbered from 1.
void plain_standings_print_pairings(const Parlor__Tournament *tournament);
// The pairing of that number, or NULL.
const Parlor__TournamentPairing *plain_standings_pairing(const Parlor__Tournament *tournament,
                                                         int number);
