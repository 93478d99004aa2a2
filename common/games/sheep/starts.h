// Where a sheep begins, and where it returns after being caught.
#pragma once

#include "common/games/sheep/field.h"

// The cell to add to `starts` for one more sheep: one that the first can walk to, clear of wolves
// and grass if there is any such, and far from the others. It is a start again only if all are.
int sheep_starts_add(const SheepField *field, const int *starts, int count, const int *wolves,
                     int wolf_count, const uint16_t *tufts);

// The cell nearest to `start` that is clear of wolves, or else the one furthest from them.
int sheep_starts_return_cell(const SheepField *field, int start, const int *wolves, int wolf_count);
