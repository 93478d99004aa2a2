// The standings of the ladder's results so far.
#pragma once

#include "bot/arena/league/play/ladder.h"

// As /api/standings has them, but for the league's state. It also sets each contender's urgency,
// and stores the figures that have changed.
json_t *live_standings_compute(const LeagueBase *base, const Ladder *ladder);

// Adds to a row of standings.json whose it is, and blanks what is private. NULL is a bot to beat.
void live_standings_label_row(json_t *row, const Member *member, bool is_settled);
