// What the games so far say about each entrant. All standings come from here.
#pragma once

#include "common/results/interval.h"
#include "common/results/results.h"

typedef struct {
    int entrant;
    int rank; // from 1; equal scores share the better one
    // The best and worst rank among the neighbours that it cannot be told apart from.
    int tied_from, tied_to;
    bool is_clear; // there are no such neighbours
    int games, faults;
    int maps;       // on which it has played
    int wins, ties; // first alone, and first with others
    double total;   // of its scores
    // The mean per game. Each of its maps counts alike, however far the games on it have come.
    double score;
    Interval score_interval; // NAN with too few deals
    double win_share;
    Interval win_interval;
    double elo; // NAN if it has met nobody
} Placing;

// A Placing for each entrant, best first. Those without a game come last, with a score of 0. The
// caller frees the array.
Placing *standings_compute(const Results *results);
