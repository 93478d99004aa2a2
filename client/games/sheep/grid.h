// A sheep view laid out as a grid, for drawing.
#pragma once

#include <stdbool.h>

#include "common/rules/game.h"
#include "sheep.pb-c.h"

enum {
    SHEEP_GRID_MAX_SIDE = 64
};

// Later ones hide earlier ones.
typedef enum {
    CELL_GROUND,
    CELL_GRASS,
    CELL_STONE,
    CELL_CAUGHT,    // where a sheep was caught
    CELL_WOLF_NEXT, // where a wolf is going
    CELL_SHEEP,
    CELL_WOLF,
} CellKind;

typedef struct {
    uint8_t kind;
    uint8_t seat;    // of a sheep
    uint8_t crowd;   // the living sheep here
    uint8_t heading; // of a wolf's next cell: up, down, left or right
    bool threatened; // a wolf is going there, whatever the cell shows
} Cell;

// Plain data.
typedef struct {
    int width, height;
    Cell cells[SHEEP_GRID_MAX_SIDE][SHEEP_GRID_MAX_SIDE]; // by y, then x
} SheepGrid;

// Where sheep share a cell, that of `front_seat` is shown.
void sheep_grid_lay_out(SheepGrid *grid, const Parlor__SheepView *view, int front_seat);
// The living sheep on that seat's cell, its own included.
SeatSet sheep_grid_company(const Parlor__SheepView *view, int seat);
