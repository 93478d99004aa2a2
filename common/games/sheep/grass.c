#include "common/games/sheep/grass.h"

G_STATIC_ASSERT(SHEEP_MAX_TICKS <= UINT16_MAX);

SheepCells sheep_cells_new(const SheepPlace *places, int count) {
    SheepCells cells = {(size_t)count, g_new(Parlor__SheepCell *, (size_t)count),
                        g_new(Parlor__SheepCell, (size_t)count)};
    for (int i = 0; i < count; i++) {
        cells.list[i] = &cells.storage[i];
        parlor__sheep_cell__init(cells.list[i]);
        cells.list[i]->x = places[i].x;
        cells.list[i]->y = places[i].y;
    }
    return cells;
}

void sheep_cells_clear(SheepCells *cells) {
    g_free(cells->list);
    g_free(cells->storage);
}

static int cell_of(const SheepGrass *grass, const Parlor__SheepCell *tuft) {
    return sheep_field_cell(grass->field, tuft->x, tuft->y);
}

SheepGrass sheep_grass_new(const SheepField *field, const SheepMap *map, int regrow) {
    SheepGrass grass = {.field = field,
                        .regrow = regrow,
                        .tufts = g_new0(uint16_t, (size_t)field->cell_count),
                        .eaten_on = g_new0(uint16_t, (size_t)field->cell_count),
                        .sown = (size_t)map->tuft_count,
                        .standing = sheep_cells_new(map->tufts, map->tuft_count)};
    for (size_t i = 0; i < grass.sown; i++)
        grass.tufts[cell_of(&grass, grass.standing.list[i])]++;
    return grass;
}

void sheep_grass_clear(SheepGrass *grass) {
    sheep_cells_clear(&grass->standing);
    g_free(grass->tufts);
    g_free(grass->eaten_on);
}

void sheep_grass_eat(SheepGrass *grass, const int *cells, int count, int tick) {
    if (count == 0)
        return;
    for (const int *cell = cells; cell < cells + count; cell++) {
        if (grass->tufts[*cell])
            grass->eaten_on[*cell] = (uint16_t)tick;
        grass->tufts[*cell] = 0;
    }
    SheepCells *standing = &grass->standing;
    size_t kept = 0;
    for (size_t i = 0; i < standing->count; i++)
        if (grass->tufts[cell_of(grass, standing->list[i])])
            standing->list[kept++] = standing->list[i];
    standing->count = kept;
}

static bool is_among(int cell, const int *cells, int count) {
    for (int i = 0; i < count; i++)
        if (cells[i] == cell)
            return true;
    return false;
}

void sheep_grass_grow(SheepGrass *grass, const int *sheep_cells, int count, int tick) {
    if (!grass->regrow)
        return;
    SheepCells *standing = &grass->standing;
    size_t stood = standing->count;
    for (size_t i = 0; i < grass->sown; i++) {
        Parlor__SheepCell *tuft = &standing->storage[i];
        int cell = cell_of(grass, tuft);
        if (!grass->tufts[cell] && tick - grass->eaten_on[cell] >= grass->regrow &&
            !is_among(cell, sheep_cells, count))
            standing->list[standing->count++] = tuft;
    }
    // Only now, as a cell may have several tufts.
    for (size_t i = stood; i < standing->count; i++)
        grass->tufts[cell_of(grass, standing->list[i])]++;
}
