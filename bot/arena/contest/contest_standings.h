// What a contest's results say about each entrant. Every matchup must have been played.
#pragma once

#include "bot/arena/contest/contest.h"
#include "common/results/interval.h"

typedef struct {
    int entrant;
    int rank; // from 1; equal scores share the better one
    // The best and worst rank among the neighbours that it cannot be told apart from.
    int tied_from, tied_to;
    bool is_clear; // there are no such neighbours
    int games, faults;
    int wins, ties;          // first alone, and first with others
    double score;            // the mean per game
    Interval score_interval; // NAN with too few deals
    double win_share;
    Interval win_interval;
    double elo; // NAN where entrants do not meet
} Placing;

// A Placing for each entrant, best first. The caller frees the array.
Placing *contest_standings(const Contest *contest);
