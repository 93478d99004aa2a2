// The champion's estimate of every choice in a position, where playing needs only the best one.
#pragma once

#include "bot/strategies/pigtail/position.h"

// An estimated loss from which a choice is called a mistake. docs/review.md has its accuracy.
#define MISTAKE_LOSS 0.05F

enum {
    APPRAISAL_EFFORT = 30, // positions valued after each card, in a game of ordinary length
};

// A chance is the mover's expected score, from 0 to 1: a tie counts as half a win.
typedef struct {
    float chances[CHOICES];          // -INFINITY for a suit that the mover does not hold
    float after_draw[PIGTAIL_SUITS]; // by the suit drawn
    int best;
} Appraisal;

Appraisal appraisal_make(const Position *position, int effort);
// For the last move before the tie by too many moves without a draw.
void appraisal_let_cards_tie(Appraisal *appraisal);

static inline float appraisal_loss(const Appraisal *appraisal, int choice) {
    return appraisal->chances[appraisal->best] - appraisal->chances[choice];
}
