// The running means of a match: round by round where a game has rounds, else game by game.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "bot/arena/output/plot.h"

// Plain data; all zeros is the start. It is large.
typedef struct {
    Curve curves[MAX_SEATS]; // by bot
    const char *names[MAX_SEATS];
} MatchCurves;

// If so, each game must be given to match_curves_add_rounds, in order.
bool match_curves_need_records(const Game *game);
void match_curves_add_rounds(MatchCurves *curves, const Matchup *matchup, const Record *record);

// Once, after the last game. The plot points into the curves and the contest.
Plot match_curves_finish(MatchCurves *curves, const Contest *contest);
