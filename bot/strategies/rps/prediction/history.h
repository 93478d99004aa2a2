// The last rounds of the match, read in several ways.
#pragma once

#include "bot/strategies/rps/prediction/predictors.h"

enum {
    HISTORY_ROUNDS = 1024
};

typedef enum {
    THEM,
    ME,
    SIDES,
} Side;

// A step is the difference between a throw and the same player's throw before it.
typedef enum {
    THEIR_THROWS = THEM,
    MY_THROWS = ME,
    BOTH_THROWS,
    THEIR_STEPS,
    MY_STEPS,
    BOTH_STEPS, // the outcome and the opponent's step, which fix ours too
    OUTCOMES,
    THEIR_DIRECTIONS, // stays, goes on round the way that it last went, or turns back
    STREAMS,
} Stream;

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    int played;
    bool going_down;                              // the opponent's last change of throw
    uint8_t symbols[STREAMS][HISTORY_ROUNDS + 1]; // the latest first
} History;

void history_add(History *history, Move mine, Move theirs);
void history_add_predictors(const History *history, Predictors *predictors);

static inline int stream_symbols(Stream stream) {
    return stream == BOTH_THROWS || stream == BOTH_STEPS ? RPS_THROWS * RPS_THROWS : RPS_THROWS;
}

static inline bool stream_is_relative(Stream stream) {
    return stream >= THEIR_STEPS;
}

static inline bool stream_is_theirs_alone(Stream stream) {
    return stream == THEIR_THROWS || stream == THEIR_STEPS || stream == THEIR_DIRECTIONS;
}

// A player's moves in the stream's own terms: throws, steps or directions. The latest is first.
static inline const uint8_t *history_moves(const History *history, Stream stream, Side side) {
    if (stream == THEIR_DIRECTIONS && side == THEM)
        return history->symbols[THEIR_DIRECTIONS];
    return history->symbols[(stream_is_relative(stream) ? THEIR_STEPS : THEIR_THROWS) + side];
}

// Turns a belief about the next of those moves into one about the next throw.
static inline Belief history_as_throw(const History *history, Stream stream, Side side,
                                      Belief move) {
    if (stream == THEIR_DIRECTIONS && side == THEM && history->going_down)
        move = belief_mirror(move);
    return stream_is_relative(stream) ? belief_turn(move, history->symbols[side][0]) : move;
}
