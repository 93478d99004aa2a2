// The champion's model of the ticks to come: wolves with guessed dice, and rivals that walk to
// the nearest grass by safe moves.
#pragma once

#include "bot/strategies/sheep/safety/safety.h"
#include "bot/strategies/sheep/tie_breaks.h"

// One way that the game may go. It takes forecast->future_bytes.
typedef struct {
    float value;
    uint32_t grass_hash;
    int grass_count;
    int lead; // as in the situation
    Animals animals;
    uint64_t grass[]; // a bit for each cell
} Future;

typedef struct GrassOrder GrassOrder;

// Starts out zeroed, and serves one map.
typedef struct {
    const Situation *situation;
    Safety safety;
    uint32_t salt; // of the guessed dice
    int tie_break; // guessed, of the rivals
    size_t future_bytes;
    GrassOrder *orders[SHEEP_MAX_CELLS];
} Forecast;

// Begins from the situation as it is now. The caller frees the present, which is returned.
Future *forecast_begin(Forecast *forecast, const Situation *situation, Safety safety);
void forecast_clear(Forecast *forecast);

static inline bool future_has_grass(const Future *future, int cell) {
    return future->grass[(unsigned)cell / 64] >> ((unsigned)cell % 64) & 1;
}

// Returns the tufts that were there.
int forecast_eat(const Forecast *forecast, Future *future, int cell);

// The nearest grass other than on the cell itself, or 0 if there is none.
int forecast_nearest_grass(Forecast *forecast, const Future *future, int cell);

// The moves between which the rival at this index is expected to choose in the coming tick.
MoveSet forecast_rival_moves(Forecast *forecast, const Future *present, int index);

// Moves the wolves and the rivals through the tick that is `ahead` of the coming one; nobody eats
// yet. Returns the moves of the bot's own sheep that are safe from each wolf in that tick.
MoveSet forecast_move_others(Forecast *forecast, Future *future, int ahead);
