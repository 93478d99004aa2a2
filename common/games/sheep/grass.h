// The grass of one game of sheep: what stands, and what will grow back.
#pragma once

#include "common/games/sheep/field.h"
#include "common/games/sheep/map.h"
#include "sheep.pb-c.h"

// Kept in the view's own form, so that a view costs the same on any map.
typedef struct {
    size_t count;
    Parlor__SheepCell **list;
    Parlor__SheepCell *storage;
} SheepCells;

SheepCells sheep_cells_new(const SheepPlace *places, int count);
void sheep_cells_clear(SheepCells *cells);

// Read it freely; only the functions below change it.
typedef struct {
    const SheepField *field;
    int regrow;         // ticks; 0 for never
    uint16_t *tufts;    // by cell
    uint16_t *eaten_on; // by cell: the tick when it last had grass
    size_t sown;        // tufts on the map
    SheepCells standing;
} SheepGrass;

// The field must outlive it.
SheepGrass sheep_grass_new(const SheepField *field, const SheepMap *map, int regrow);
void sheep_grass_clear(SheepGrass *grass);

// Empties those cells.
void sheep_grass_eat(SheepGrass *grass, const int *cells, int count, int tick);
// Call at the end of each tick. Grass waits until no sheep stands on it, so standing earns nothing.
void sheep_grass_grow(SheepGrass *grass, const int *sheep_cells, int count, int tick);
