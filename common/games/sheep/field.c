#include "common/games/sheep/field.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOMENTS = 6,         // of a tick, at which an overlap can begin or end
    UNITS = 2 * MOMENTS, // of a cell: a wolf walks one in a moment, and a sheep two
};

const int sheep_move_x[SHEEP_MOVES] = {0, 0, -1, 1, 0};
const int sheep_move_y[SHEEP_MOVES] = {-1, 1, 0, 0, 0};

const char *sheep_move_name(int move) {
    static const char *const names[SHEEP_MOVES] = {"up", "down", "left", "right", "stay"};
    return names[move];
}

void sheep_field_init(SheepField *field, int width, int height) {
    field->width = width;
    field->height = height;
    field->stride = width + 2;
    field->cell_count = field->stride * (height + 2);
    for (int move = 0; move < SHEEP_MOVES; move++)
        field->offset[move] = sheep_move_y[move] * field->stride + sheep_move_x[move];
    memset(field->blocked, true, sizeof field->blocked);
    for (int y = 0; y < height; y++)
        memset(&field->blocked[sheep_field_cell(field, 0, y)], false, (size_t)width);
}

// Stones make branches hard to predict, so this has none: a cell is always written past the end
// of the queue, which grows only if the cell was new.
static inline int enqueue(uint16_t *queue, int queued, bool *seen, int cell) {
    queue[queued] = (uint16_t)cell;
    queued += !seen[cell];
    seen[cell] = true;
    return queued;
}

void sheep_field_distances(const SheepField *field, const int *sources, int count,
                           uint16_t *distances) {
    memset(distances, 0xFF, sizeof *distances * (size_t)field->cell_count);
    bool seen[SHEEP_MAX_CELLS];
    memcpy(seen, field->blocked, (size_t)field->cell_count);
    uint16_t queue[SHEEP_MAX_AREA + 1];
    int queued = 0, stride = field->stride;
    for (int i = 0; i < count; i++)
        seen[sources[i]] = false; // a source may be a stone
    for (int i = 0; i < count; i++)
        queued = enqueue(queue, queued, seen, sources[i]);
    for (int taken = 0, distance = 0; taken < queued; distance++)
        for (int end = queued; taken < end; taken++) {
            int cell = queue[taken];
            distances[cell] = (uint16_t)distance;
            queued = enqueue(queue, queued, seen, cell - stride);
            queued = enqueue(queue, queued, seen, cell + stride);
            queued = enqueue(queue, queued, seen, cell - 1);
            queued = enqueue(queue, queued, seen, cell + 1);
        }
}

int sheep_field_ways(const SheepField *field, const uint16_t *distances, int cell,
                     int ways[SHEEP_DIRECTIONS]) {
    int count = 0;
    int shortest = SHEEP_NO_PATH - 1;
    for (int direction = 0; direction < SHEEP_DIRECTIONS; direction++) {
        int next = cell + field->offset[direction];
        if (field->blocked[next] || distances[next] > shortest)
            continue;
        if (distances[next] < shortest)
            count = 0;
        shortest = distances[next];
        ways[count++] = direction;
    }
    return count;
}

bool sheep_is_caught(int x, int y, int sheep_move, int wolf_move, bool second_half) {
    if (abs(x) > 2 || abs(y) > 2)
        return false;
    for (int moment = 0; moment <= MOMENTS; moment++) {
        int sheep_gone = 2 * moment;
        int wolf_gone = second_half ? MOMENTS + moment : moment;
        int gap_x =
            UNITS * x + sheep_gone * sheep_move_x[sheep_move] - wolf_gone * sheep_move_x[wolf_move];
        int gap_y =
            UNITS * y + sheep_gone * sheep_move_y[sheep_move] - wolf_gone * sheep_move_y[wolf_move];
        if (abs(gap_x) < UNITS && abs(gap_y) < UNITS)
            return true;
    }
    return false;
}
