// Sets of moves, and ways to choose from them.
#pragma once

#include "common/games/sheep/field.h"

// A bit for each SheepMove.
typedef unsigned MoveSet;
#define MOVE_BIT(move) (1U << (move))

// Takes the lowest move out of a set that is not empty.
static inline int take_move(MoveSet *set) {
    int move = __builtin_ctz(*set);
    *set &= *set - 1;
    return move;
}

// The member that a random number picks from a set that is not empty.
static inline int pick_move(MoveSet set, uint32_t number) {
    if (set & (set - 1))
        for (uint32_t skip = number % (uint32_t)__builtin_popcount(set); skip > 0; skip--)
            take_move(&set);
    return take_move(&set);
}

// A quick hash, which also serves as guessed dice.
static inline uint32_t scramble(uint32_t number) {
    number = (number ^ number >> 15) * 0x9E3779B1U;
    number = (number ^ number >> 13) * 0x85EBCA6BU;
    return number ^ number >> 16;
}

// Keeps the moves of highest merit, and returns that. No merit is negative.
static inline int keep_highest(MoveSet *moves, const int merits[SHEEP_MOVES]) {
    int highest = 0;
    for (MoveSet rest = *moves; rest;) {
        int move = take_move(&rest);
        if (merits[move] > highest) {
            highest = merits[move];
            *moves = 0;
        }
        if (merits[move] == highest)
            *moves |= MOVE_BIT(move);
    }
    return highest;
}
