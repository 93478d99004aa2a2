// A pigtail position as the mover sees it. Ranks never matter, so it holds only counts by suit.
#pragma once

#include "common/brain/question.h"
#include "common/games/pigtail/rules.h"

enum {
    NO_SUIT = PIGTAIL_SUITS,
    // A choice is a suit to play, or this.
    CHOICE_DRAW = PIGTAIL_SUITS,
    CHOICES,
};

// What the deck and the hands lack of a suit's 13 cards lies in the pile.
typedef struct {
    uint8_t deck[PIGTAIL_SUITS], mine[PIGTAIL_SUITS], theirs[PIGTAIL_SUITS];
    uint32_t top; // NO_SUIT if there is no pile
} Position;

#define POSITION_START ((Position){.deck = {13, 13, 13, 13}, .top = NO_SUIT})

// Whether the view could come from a game that is not over, and `legal` agrees with it.
bool position_view_is_sound(const Question *question);
// The question must be sound.
Position position_from_question(const Question *question);
// "draw", or the lowest card of the suit among the question's legal moves (NULL if it has none).
const char *position_choice_text(const Question *question, int choice);

static inline int position_total(const uint8_t counts[PIGTAIL_SUITS]) {
    return counts[0] + counts[1] + counts[2] + counts[3];
}

static inline int position_pile(const Position *position, int suit) {
    return PIGTAIL_RANKS - position->deck[suit] - position->mine[suit] - position->theirs[suit];
}

// Once the deck is empty: 1 if the mover has won, 0 for a tie and -1 for a loss.
static inline float position_final_value(const Position *position) {
    int lead = position_total(position->theirs) - position_total(position->mine);
    return (float)((lead > 0) - (lead < 0));
}

// What the opponent sees once the mover has drawn, or played, a card of this suit.
static inline Position position_after(const Position *position, int suit, bool drawn) {
    bool takes = position->top == (uint32_t)suit;
    Position next = {.top = takes ? NO_SUIT : (uint32_t)suit};
    for (int each = 0; each < PIGTAIL_SUITS; each++) {
        int deck = position->deck[each] - (drawn && each == suit);
        int kept = position->mine[each] - (!drawn && each == suit);
        next.deck[each] = (uint8_t)deck;
        next.mine[each] = position->theirs[each];
        next.theirs[each] = (uint8_t)(takes ? PIGTAIL_RANKS - deck - position->theirs[each] : kept);
    }
    return next;
}
