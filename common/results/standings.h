// What the games so far say about each entrant. All standings come from here.
#pragma once

#include "common/results/comparison.h"

typedef struct {
    int entrant;
    int rank; // from 1; equal figures share the better one
    // The ranks that it is level with. They cover everybody that it cannot be told from, and if one
    // entrant's cover another, so do the other's cover it.
    int tied_from, tied_to;
    bool is_clear; // it is level with nobody
    int games, faults;
    int errors;      // moves lost to an error
    int maps, deals; // on which it has played
    int wins, ties;  // first alone, and first with others
    double total;    // of its scores
    // The mean per game. Each of its maps counts alike, however far the games on it have come.
    double score;
    Interval score_interval; // NAN with too few deals
    double share;            // the same mean of its shares of the ceiling; NAN without one
    Interval share_interval;
    double win_share;
    Interval win_interval;
    double elo; // NAN if it has met nobody
} Placing;

// A Placing for each entrant, best first. Those without a game come last, with a score of 0, and
// are level only with each other. The caller frees the array.
Placing *standings_compute(const Results *results);

// Of the entrant that has played most. Below FEWEST_TELLING_DEALS, all places are level.
int standings_most_deals(const Placing *placings, size_t count);
