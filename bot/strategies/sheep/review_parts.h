// The parts of the review of sheep, and the course of the game that they share.
#pragma once

#include "bot/strategies/review/reviewer.h"
#include "bot/strategies/sheep/safety/proof.h"

// One tick for the reviewed sheep. Nothing else is set unless it is alive as the tick begins.
typedef struct {
    bool is_alive;
    Predicament before;
    int move;
    bool is_missed; // no move came in time, so it stayed
    bool eats, is_caught;
    int grass_count, nearest_grass; // cells with grass that it can walk to
} SheepTick;

typedef struct {
    Review *review;
    Situation situation;
    SheepTick *ticks; // by step: the first is tick 1
    int count;
} SheepStory;

// Adds a fatal moment for each capture that a move is proved to have avoided.
void sheep_review_captures(SheepStory *story);
// Adds the cells that are lost at each step.
void sheep_review_shading(SheepStory *story);
// Adds the longest stretches in which the sheep got nowhere.
void sheep_review_idling(SheepStory *story);
// The views that follow if the champion takes the seat at this step, and starts with one of `safe`.
json_t *sheep_review_play_on(Review *review, uint32_t step, MoveSet safe);

static inline int sheep_tick_cell(const SheepTick *tick) {
    return tick->before.animals.sheep[0];
}

static inline void sheep_list_better(Moment *moment, MoveSet moves) {
    for (int count = 0; moves; count++)
        moment->better[count] = sheep_move_name(take_move(&moves));
}
