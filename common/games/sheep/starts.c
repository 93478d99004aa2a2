#include "common/games/sheep/starts.h"

#include <glib.h>

enum {
    CLEAR_OF_WOLVES = 6 // steps
};

int sheep_starts_add(const SheepField *field, const int *starts, int count, const int *wolves,
                     int wolf_count, const uint16_t *tufts) {
    uint16_t to_first[SHEEP_MAX_CELLS], to_sheep[SHEEP_MAX_CELLS], to_wolf[SHEEP_MAX_CELLS];
    sheep_field_distances(field, starts, 1, to_first);
    sheep_field_distances(field, starts, count, to_sheep);
    sheep_field_distances(field, wolves, wolf_count, to_wolf);
    int best = starts[0], best_merit = 0;
    for (int cell = 0; cell < field->cell_count; cell++) {
        if (to_first[cell] == SHEEP_NO_PATH || to_sheep[cell] == 0 || to_wolf[cell] == 0)
            continue;
        int grade = 2 * MIN(to_wolf[cell], CLEAR_OF_WOLVES) + (tufts[cell] == 0);
        int merit = grade * SHEEP_MAX_AREA + to_sheep[cell];
        if (merit > best_merit) {
            best = cell;
            best_merit = merit;
        }
    }
    return best;
}

int sheep_starts_return_cell(const SheepField *field, int start, const int *wolves,
                             int wolf_count) {
    uint16_t to_start[SHEEP_MAX_CELLS], to_wolf[SHEEP_MAX_CELLS];
    sheep_field_distances(field, &start, 1, to_start);
    sheep_field_distances(field, wolves, wolf_count, to_wolf);
    int best = start, best_merit = 0;
    for (int cell = 0; cell < field->cell_count; cell++) {
        int merit = MIN(to_wolf[cell], CLEAR_OF_WOLVES) * SHEEP_MAX_AREA - to_start[cell];
        if (to_start[cell] != SHEEP_NO_PATH && merit > best_merit) {
            best = cell;
            best_merit = merit;
        }
    }
    return best;
}
