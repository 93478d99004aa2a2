// A match's results as rows that hold every bot: one game, or in the solo format one game for each
// bot on the same deal. Those follow each other in the schedule.
#pragma once

#include "bot/arena/contest/contest.h"

// The games in a row.
size_t match_row_size(const Contest *contest);
// The game in which the bot plays.
const Matchup *match_row_game(const Contest *contest, size_t row, int bot);
int match_row_rank(const Contest *contest, size_t row, int bot);
double match_row_win_share(const Contest *contest, size_t row, int bot);
