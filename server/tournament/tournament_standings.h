// The one set of standings that a tournament has.
#pragma once

#include "server/tournament/tournament.h"

// A row for each entrant, best first. They are the tournament's, and last until it changes.
const PointsRow *tournament_standings(Tournament *tournament);
