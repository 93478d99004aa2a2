// How long a move is proved to keep a sheep alive, whatever the dice and the other sheep do. The
// champion may act on a good guess; what is told to a player as safe must come from here.
#pragma once

#include "bot/strategies/sheep/safety/situation.h"

// A moment of a game, as far as safety goes. Plain data.
typedef struct {
    Animals animals;
    int sheep_count;
    int ticks_left; // the coming one included
    bool second_half;
    bool is_alone; // no other sheep lives or will return
} Predicament;

// Reads the view into the situation too. The sheep must be alive.
Predicament proof_read(Situation *situation, const Parlor__SheepView *view, int seat);

// The situation must have read a view of the same game. Fills in the ticks that each move is sure
// to last, the coming one included; 0 for a blocked step. Against one wolf the figure is exact,
// given that other sheep may draw it anywhere. Against several it is at most ESCAPE_HORIZON.
void proof_safe_ticks(Situation *situation, const Predicament *predicament, int ticks[SHEEP_MOVES]);

// Appends, as ints, the cells on which a wolf could force this sheep's capture if it stood there.
void proof_lost_cells(Situation *situation, const Predicament *predicament, GArray *cells);
