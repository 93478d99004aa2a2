// The last rounds of the match, read in several ways.
#pragma once

#include "bot/strategies/rps/champion/clues.h"
#include "bot/strategies/rps/round.h"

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
    THEIR_BENDS, // stays, goes on round the way that it last went, or turns back
    STREAMS,
} Stream;

// Plain data; zeroed, it is a match not yet begun.
typedef struct {
    int played;
    bool going_down;                              // the opponent's last change of throw
    uint8_t symbols[STREAMS][HISTORY_ROUNDS + 1]; // the latest first
} History;

void history_add(History *history, RpsRound round);
void history_add_clues(const History *history, Clues *clues);

static inline int stream_symbols(Stream stream) {
    return stream == BOTH_THROWS || stream == BOTH_STEPS ? RPS_THROWS * RPS_THROWS : RPS_THROWS;
}

static inline bool stream_is_relative(Stream stream) {
    return stream >= THEIR_STEPS;
}

static inline bool stream_is_theirs_alone(Stream stream) {
    return stream == THEIR_THROWS || stream == THEIR_STEPS || stream == THEIR_BENDS;
}

// A player's moves in the stream's own terms: throws, steps or bends. The latest is first.
static inline const uint8_t *history_moves(const History *history, Stream stream, Side side) {
    if (stream == THEIR_BENDS && side == THEM)
        return history->symbols[THEIR_BENDS];
    return history->symbols[(stream_is_relative(stream) ? THEIR_STEPS : THEIR_THROWS) + side];
}

// Turns a belief about the next of those moves into one about the next throw.
static inline Arrow history_as_throw(const History *history, Stream stream, Side side, Arrow move) {
    if (stream == THEIR_BENDS && side == THEM && history->going_down)
        move = arrow_mirror(move);
    return stream_is_relative(stream) ? arrow_turn(move, history->symbols[side][0]) : move;
}
