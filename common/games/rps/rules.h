// Rock, paper, scissors: the rules, and the throws as bots need them.
#pragma once

#include "common/rules/game.h"

// Each throw beats the one before it.
enum {
    RPS_ROCK,
    RPS_PAPER,
    RPS_SCISSORS,
    RPS_THROWS,
};

enum {
    RPS_MAX_ROUNDS = 1000000
};

extern const Game rps_game;

const char *rps_throw_text(Move move);
// The throw of a lower-case word in any of its spellings, or MOVE_REFUSED.
Move rps_throw_from_text(const char *word);

static inline Move rps_what_beats(Move move) {
    return (move + 1) % RPS_THROWS;
}

// 1 for a win, 0 for a tie and -1 for a loss.
static inline int rps_payoff(Move mine, Move theirs) {
    return (mine - theirs + 4) % RPS_THROWS - 1;
}
