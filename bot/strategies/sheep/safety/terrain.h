// What never changes in a match, laid out for searching: paths, open moves and capture.
#pragma once

#include <stdlib.h>

#include "bot/strategies/sheep/safety/moves.h"
#include "sheep.pb-c.h"

enum {
    CATCH_RANGE = 2, // in one tick, along either axis
    CATCH_SPAN = 2 * CATCH_RANGE + 1,
    TERRAIN_WORK_PER_MOVE = 600000,
};

typedef struct {
    SheepField field;
    uint8_t x[SHEEP_MAX_CELLS], y[SHEEP_MAX_CELLS];
    uint8_t open[SHEEP_MAX_CELLS]; // staying, and the steps that are not blocked
    uint8_t fatal[2][SHEEP_MOVES][CATCH_SPAN][CATCH_SPAN];
    uint16_t *distances[SHEEP_MAX_CELLS]; // each is measured when first needed
    long work;                            // cells visited in measuring, during this move
} Terrain;

Terrain *terrain_new(const Parlor__SheepView *view);
void terrain_free(Terrain *terrain);
bool terrain_matches(const Terrain *terrain, const Parlor__SheepView *view);

// Whether this move has measured enough. On a large map that cuts the first plans short.
static inline bool terrain_is_overworked(const Terrain *terrain) {
    return terrain->work > TERRAIN_WORK_PER_MOVE;
}

const uint16_t *terrain_measure(Terrain *terrain, int cell);

// The steps from `cell` to each other cell. They belong to the terrain.
static inline const uint16_t *terrain_distances(Terrain *terrain, int cell) {
    return terrain->distances[cell] ? terrain->distances[cell] : terrain_measure(terrain, cell);
}

static inline int terrain_manhattan(const Terrain *terrain, int a, int b) {
    return abs(terrain->x[a] - terrain->x[b]) + abs(terrain->y[a] - terrain->y[b]);
}

// The steps that begin a shortest path between two different cells, or staying if there is none.
static inline MoveSet terrain_ways(Terrain *terrain, int from, int to) {
    const uint16_t *at = terrain_distances(terrain, to) + from;
    int stride = terrain->field.stride;
    unsigned up = at[-stride], down = at[stride], left = at[-1], right = at[1];
    unsigned upright = up < down ? up : down, level = left < right ? left : right;
    unsigned least = upright < level ? upright : level;
    if (least == SHEEP_NO_PATH)
        return MOVE_BIT(SHEEP_STAY);
    return (MoveSet)((up == least) << SHEEP_UP | (down == least) << SHEEP_DOWN |
                     (left == least) << SHEEP_LEFT | (right == least) << SHEEP_RIGHT);
}

// The same, but between nearby cells it finds them without measuring the whole map.
MoveSet terrain_nearby_ways(Terrain *terrain, int from, int to);

// The steps that a wolf may choose among, with sheep on the given cells.
MoveSet terrain_hunting_ways(Terrain *terrain, int wolf, const uint16_t *sheep, int count);

// The sheep's open moves that get it through this tick.
static inline MoveSet terrain_dodges(const Terrain *terrain, int sheep, int wolf, int wolf_move,
                                     bool second_half) {
    unsigned x = (unsigned)(terrain->x[sheep] - terrain->x[wolf] + CATCH_RANGE);
    unsigned y = (unsigned)(terrain->y[sheep] - terrain->y[wolf] + CATCH_RANGE);
    if (x >= CATCH_SPAN || y >= CATCH_SPAN)
        return terrain->open[sheep];
    return terrain->open[sheep] & ~(MoveSet)terrain->fatal[second_half][wolf_move][y][x];
}
