// The standings that people see: live, frozen or final. They are computed a little after a change,
// and never for a request.
#pragma once

#include "bot/arena/league/play/ladder.h"

#define LEAGUE_RESULTS_FOLDER "results"

typedef struct Leaderboard Leaderboard;

Leaderboard *leaderboard_new(const LeagueBase *base, const Ladder *ladder, GError **error);
void leaderboard_free(Leaderboard *board);

void leaderboard_update_soon(Leaderboard *board);
// For a change of names, members or state. It fails if the final or frozen standings do.
bool leaderboard_update_now(Leaderboard *board, GError **error);
bool leaderboard_freeze(Leaderboard *board, bool is_frozen, GError **error);

// These belong to the leaderboard. The row is NULL if the member has none.
GBytes *leaderboard_text(const Leaderboard *board, bool for_teacher);
json_t *leaderboard_row(const Leaderboard *board, const Member *member, bool for_teacher);
