// The geometry of sheep, shared by the rules and the bots: steps, paths and capture.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/games/sheep/limits.h"

// These are the codes of the moves. A direction's opposite differs in the lowest bit.
typedef enum {
    SHEEP_UP,
    SHEEP_DOWN,
    SHEEP_LEFT,
    SHEEP_RIGHT,
    SHEEP_STAY,
} SheepMove;

enum {
    SHEEP_DIRECTIONS = 4,
    SHEEP_MOVES = 5,
    SHEEP_MAX_CELLS = (SHEEP_MAX_SIDE + 2) * (SHEEP_MAX_SIDE + 2),
    SHEEP_NO_PATH = UINT16_MAX,
};

extern const int sheep_move_x[SHEEP_MOVES], sheep_move_y[SHEEP_MOVES];
const char *sheep_move_name(int move);

// A cell is an index into a grid with a blocked border, so a step needs no check of bounds.
typedef struct {
    int width, height;
    int stride, cell_count; // with the border
    int offset[SHEEP_MOVES];
    bool blocked[SHEEP_MAX_CELLS];
} SheepField;

// A field with no stones yet; each side is 1 to SHEEP_MAX_SIDE.
void sheep_field_init(SheepField *field, int width, int height);

static inline int sheep_field_cell(const SheepField *field, int x, int y) {
    return (y + 1) * field->stride + x + 1;
}

static inline int sheep_field_x(const SheepField *field, int cell) {
    return cell % field->stride - 1;
}

static inline int sheep_field_y(const SheepField *field, int cell) {
    return cell / field->stride - 1;
}

// Where a move leads: nowhere, if a stone or the edge is in the way.
static inline int sheep_field_step(const SheepField *field, int cell, int move) {
    int next = cell + field->offset[move];
    return field->blocked[next] ? cell : next;
}

// Fills in, for each of the field's cells, the steps to the nearest source, or SHEEP_NO_PATH.
void sheep_field_distances(const SheepField *field, const int *sources, int count,
                           uint16_t *distances);

// The directions from `cell`, which may be a stone, that begin a shortest path to a source.
// Returns their number.
int sheep_field_ways(const SheepField *field, const uint16_t *distances, int cell,
                     int ways[SHEEP_DIRECTIONS]);

// Whether a wolf catches a sheep during one tick. The sheep begins (x, y) cells from where the
// wolf's step began; a move that is blocked must be given as SHEEP_STAY.
bool sheep_is_caught(int x, int y, int sheep_move, int wolf_move, bool second_half);
