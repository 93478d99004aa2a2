// The champion's value network: a position's worth to the mover, from -1 (lost) to 1 (won).
//
// The first layer adds up one row of weights for each suit's counts and for each of a few totals.
// Suits share their rows, so their order does not matter. One half of that sum gates the other,
// and two small layers, chosen by the size of the deck, lead to the value.
#pragma once

#include "bot/strategies/pigtail/position.h"
#include "bot/strategies/pigtail/simd.h"

enum {
    // The rows for a suit: the ways to split 13 cards in four, as the top suit or another.
    SUIT_SPLITS = 560,
    SUIT_ROWS = 2 * SUIT_SPLITS,
    // The rows for the totals, which are clamped to fit.
    COUNT_ROWS = 40,
    LEAD_ROWS = 65,
    ROWS = SUIT_ROWS + PIGTAIL_CARDS + 3 * COUNT_ROWS + 3 * LEAD_ROWS,
    ACTIVE_ROWS = PIGTAIL_SUITS + 7,

    GATES = 128,
    ROW_WIDTH = 2 * GATES,
    HIDDEN = 32,
    STAGES = 8,
};

typedef struct {
    _Alignas(64) float second[GATES][HIDDEN];
    float second_bias[HIDDEN];
    float third[HIDDEN][HIDDEN];
    float third_bias[HIDDEN];
    float last[HIDDEN];
} Stage;

// Nothing but floats, so it can also be walked as one array.
typedef struct {
    _Alignas(64) float rows[ROWS][ROW_WIDTH];
    Stage stages[STAGES];
} Network;

enum {
    NETWORK_WEIGHTS = sizeof(Network) / sizeof(float)
};

// What each layer gave for a group of positions. Members not in use have zeros in `gated`.
typedef struct {
    _Alignas(64) float sums[GROUP][ROW_WIDTH];
    float gated[GROUP][GATES];
    float second[GROUP][HIDDEN], third[GROUP][HIDDEN];
    int rows[GROUP][ACTIVE_ROWS];
    float values[GROUP];
} Activations;

// A weights file is a line with its version, then each weight as a little-endian 16-bit integer.
GBytes *network_pack(const Network *network);
// False if the bytes are not such a file.
bool network_unpack(const void *bytes, size_t size, Network *network);

// Numbers the splits by counting those with fewer cards in each nested sum.
static inline int network_suit_row(const Position *position, int suit) {
    int held = position->mine[suit] + position->theirs[suit];
    int outside = held + position->deck[suit];
    return (position->top == (uint32_t)suit) * SUIT_SPLITS +
           outside * (outside + 1) * (outside + 2) / 6 + held * (held + 1) / 2 +
           position->mine[suit];
}

int network_stage(const Position *position);
// Takes 1 to GROUP positions of one stage, with cards left in the deck.
void network_run(const Network *network, const Position *positions, int count, Activations *seen);
// Takes 0 to GROUP positions with decks of one size. Once the game is over the value is exact.
void network_value(const Network *network, const Position *positions, int count, float *values);
