// Pigtail: two seats turn cards onto a pile, and whoever repeats the top suit takes it.
#pragma once

#include "common/rules/game.h"

enum {
    PIGTAIL_SUITS = 4,
    PIGTAIL_RANKS = 13,
    PIGTAIL_CARDS = PIGTAIL_SUITS * PIGTAIL_RANKS,
    // A card's move code is suit * 13 + rank, with suits S, H, C, D and both counted from 0.
    PIGTAIL_DRAW = PIGTAIL_CARDS,
    PIGTAIL_MOVES_TO_TIE = 200, // in a row without a draw
};

#define PIGTAIL_SUIT_LETTERS "SHCD"

extern const Game pigtail_game;

// The rules' state for a deck in a known order, top card first. Free it with pigtail_game.free.
void *pigtail_start_with_deck(const uint8_t deck[PIGTAIL_CARDS]);
