#include "bot/strategies/sheep/safety/terrain.h"

#include <glib.h>
#include <string.h>

enum {
    MAX_NEARBY_STEPS = 8
};

static void read_field(SheepField *field, const Parlor__SheepView *view) {
    sheep_field_init(field, view->width, view->height);
    for (size_t i = 0; i < view->n_stones; i++)
        field->blocked[sheep_field_cell(field, view->stones[i]->x, view->stones[i]->y)] = true;
}

static void list_fatal_moves(Terrain *terrain, bool second_half, int wolf_move) {
    for (int y = 0; y < CATCH_SPAN; y++)
        for (int x = 0; x < CATCH_SPAN; x++)
            for (int move = 0; move < SHEEP_MOVES; move++)
                if (sheep_is_caught(x - CATCH_RANGE, y - CATCH_RANGE, move, wolf_move, second_half))
                    terrain->fatal[second_half][wolf_move][y][x] |= (uint8_t)MOVE_BIT(move);
}

Terrain *terrain_new(const Parlor__SheepView *view) {
    Terrain *terrain = g_new0(Terrain, 1);
    const SheepField *field = &terrain->field;
    read_field(&terrain->field, view);
    for (int y = 0; y < field->height; y++)
        for (int x = 0; x < field->width; x++) {
            int cell = sheep_field_cell(field, x, y);
            terrain->x[cell] = (uint8_t)x;
            terrain->y[cell] = (uint8_t)y;
            for (int move = 0; move < SHEEP_MOVES; move++)
                if (move == SHEEP_STAY || !field->blocked[cell + field->offset[move]])
                    terrain->open[cell] |= (uint8_t)MOVE_BIT(move);
        }
    for (int wolf_move = 0; wolf_move < SHEEP_MOVES; wolf_move++) {
        list_fatal_moves(terrain, false, wolf_move);
        list_fatal_moves(terrain, true, wolf_move);
    }
    return terrain;
}

void terrain_free(Terrain *terrain) {
    for (int cell = 0; terrain && cell < terrain->field.cell_count; cell++)
        g_free(terrain->distances[cell]);
    g_free(terrain);
}

bool terrain_matches(const Terrain *terrain, const Parlor__SheepView *view) {
    SheepField field;
    read_field(&field, view);
    return field.width == terrain->field.width && field.height == terrain->field.height &&
           memcmp(field.blocked, terrain->field.blocked, (size_t)field.cell_count) == 0;
}

const uint16_t *terrain_measure(Terrain *terrain, int cell) {
    terrain->distances[cell] = g_new(uint16_t, (size_t)terrain->field.cell_count);
    sheep_field_distances(&terrain->field, &cell, 1, terrain->distances[cell]);
    terrain->work += terrain->field.cell_count;
    return terrain->distances[cell];
}

static MoveSet ways_within(const Terrain *terrain, int from, int to, int steps) {
    MoveSet ways = 0;
    for (MoveSet open = terrain->open[from] & ~MOVE_BIT(SHEEP_STAY); open;) {
        int way = take_move(&open), next = from + terrain->field.offset[way];
        if (next == to || (terrain_manhattan(terrain, next, to) < steps &&
                           ways_within(terrain, next, to, steps - 1)))
            ways |= MOVE_BIT(way);
    }
    return ways;
}

MoveSet terrain_nearby_ways(Terrain *terrain, int from, int to) {
    // Every detour adds two steps.
    for (int steps = terrain_manhattan(terrain, from, to);
         steps <= MAX_NEARBY_STEPS && !terrain->distances[to]; steps += 2) {
        MoveSet ways = ways_within(terrain, from, to, steps);
        if (ways)
            return ways;
    }
    return terrain_ways(terrain, from, to);
}

MoveSet terrain_hunting_ways(Terrain *terrain, int wolf, const uint16_t *sheep, int count) {
    if (count == 1)
        return terrain_ways(terrain, wolf, sheep[0]);
    const uint16_t *distances = terrain_distances(terrain, wolf);
    int nearest = SHEEP_NO_PATH;
    for (int i = 0; i < count; i++)
        nearest = MIN(nearest, distances[sheep[i]]);
    MoveSet ways = 0;
    for (int i = 0; i < count; i++)
        if (distances[sheep[i]] == nearest)
            ways |= terrain_ways(terrain, wolf, sheep[i]);
    return ways;
}
