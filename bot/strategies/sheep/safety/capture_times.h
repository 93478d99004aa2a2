// The exact solution of one wolf against one sheep: for each pair of cells, how soon the sheep is
// caught if it plays its best and the wolf's dice are at their worst. It is solved backwards from
// the captures, so its cost follows the number of lost positions, which on most maps is small.
#pragma once

#include "bot/strategies/sheep/safety/terrain.h"

enum {
    NEVER_CAUGHT = 1 << 20
};

typedef enum {
    WOLF_CHASES, // it hunts this sheep alone
    WOLF_ROAMS,  // other sheep may draw it in any direction
} WolfMode;

typedef struct CaptureTimes CaptureTimes;

// The terrain must outlive it.
CaptureTimes *capture_times_new(Terrain *terrain, WolfMode mode);
void capture_times_free(CaptureTimes *captures);

// Solves further, for about `work` positions at most, and no further ahead than `ticks`. The
// quickest losses are found first; one that is not found yet counts as safe.
void capture_times_solve(CaptureTimes *captures, int ticks, long work);
// Every loss within so many ticks has been found.
int capture_times_known_ticks(const CaptureTimes *captures);

// A wolf and what it may do in the coming tick.
typedef struct {
    int cell;
    MoveSet ways; // in the second half of a step, the one that it took
    bool second_half;
} Threat;

// The tick on which a sheep that makes this open move is caught, the coming one being 1.
int capture_times_after(const CaptureTimes *captures, Threat threat, int sheep, int move);
// Those of `moves` after which the sheep can live through `ticks` ticks, the coming one included.
MoveSet capture_times_safe_moves(const CaptureTimes *captures, Threat threat, int sheep,
                                 MoveSet moves, int ticks);
