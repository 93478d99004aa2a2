#include "bot/strategies/sheep/forecast.h"

#include <string.h>

// The grass as seen from one cell, nearest first. What has really been eaten is dropped on the way.
struct GrassOrder {
    int first, end;
    uint16_t cells[];
};

Future *forecast_begin(Forecast *forecast, const Situation *situation, Safety safety) {
    forecast->situation = situation;
    forecast->safety = safety;
    size_t words = (size_t)situation->terrain->field.cell_count / 64 + 1;
    forecast->future_bytes = sizeof(Future) + words * sizeof(uint64_t);
    Future *present = g_malloc0(forecast->future_bytes);
    present->animals = situation->animals;
    present->lead = situation->lead;
    present->grass_count = situation->grass_count;
    for (int i = 0; i < situation->grass_count; i++)
        present->grass[situation->grass[i] / 64] |= (uint64_t)1 << (situation->grass[i] % 64);
    return present;
}

void forecast_clear(Forecast *forecast) {
    for (int cell = 0; cell < SHEEP_MAX_CELLS; cell++)
        g_clear_pointer(&forecast->orders[cell], g_free);
}

int forecast_eat(const Forecast *forecast, Future *future, int cell) {
    if (!future_has_grass(future, cell))
        return 0;
    future->grass[cell / 64] &= ~((uint64_t)1 << (cell % 64));
    future->grass_hash ^= scramble((uint32_t)cell);
    future->grass_count--;
    return forecast->situation->tufts[cell];
}

// A counting sort, as this runs for thousands of cells on a large map.
static GrassOrder *order_grass(const Situation *situation, int cell) {
    const uint16_t *distances = terrain_distances(situation->terrain, cell);
    GrassOrder *order =
        g_malloc0(sizeof *order + sizeof(uint16_t) * (size_t)situation->grass_count);
    if (situation->grass_count == 0 || distances[situation->grass[0]] == SHEEP_NO_PATH)
        return order;
    situation->terrain->work += situation->grass_count;
    uint16_t places[SHEEP_MAX_AREA + 1] = {0};
    int furthest = 0;
    for (int i = 0; i < situation->grass_count; i++) {
        int distance = MIN(distances[situation->grass[i]], SHEEP_MAX_AREA - 1);
        places[distance + 1]++;
        furthest = MAX(furthest, distance);
    }
    for (int distance = 1; distance <= furthest; distance++)
        places[distance] += places[distance - 1];
    for (int i = 0; i < situation->grass_count; i++)
        order->cells[places[MIN(distances[situation->grass[i]], furthest)]++] = situation->grass[i];
    order->first = order->cells[0] == cell;
    order->end = situation->grass_count;
    return order;
}

int forecast_nearest_grass(Forecast *forecast, const Future *future, int cell) {
    if (!forecast->orders[cell])
        forecast->orders[cell] = order_grass(forecast->situation, cell);
    GrassOrder *order = forecast->orders[cell];
    for (int at = order->first; at < order->end; at++) {
        int grass = order->cells[at];
        if (future_has_grass(future, grass))
            return grass;
        if (forecast->situation->tufts[grass] == 0) {
            uint16_t *first = &order->cells[order->first];
            memmove(first + 1, first, sizeof *first * (size_t)(at - order->first));
            order->first++;
        }
    }
    return 0;
}

// The same cell and tick always get the same dice, so that one plan can be weighed against the
// next.
static uint32_t guess_dice(const Forecast *forecast, int cell, int ahead) {
    uint32_t tick = forecast->situation->tick + (uint32_t)ahead;
    return scramble(forecast->salt + tick * SHEEP_MAX_CELLS + (uint32_t)cell);
}

static MoveSet safe_moves(const Forecast *forecast, const CaptureTimes *captures,
                          const Threat *threats, int sheep, int ahead) {
    const Situation *situation = forecast->situation;
    MoveSet moves = situation->terrain->open[sheep];
    for (int i = 0; i < situation->wolf_count; i++)
        moves = capture_times_safe_moves(captures, threats[i], sheep, moves,
                                         forecast->safety.ticks - ahead);
    return moves;
}

// Those of the moves that end nearest to grass.
static MoveSet toward_grass(Forecast *forecast, const Future *future, int sheep, MoveSet moves) {
    Terrain *terrain = forecast->situation->terrain;
    MoveSet best = 0;
    int least = SHEEP_NO_PATH;
    while (moves) {
        int move = take_move(&moves), cell = sheep + terrain->field.offset[move];
        int grass =
            future_has_grass(future, cell) ? cell : forecast_nearest_grass(forecast, future, cell);
        int distance = terrain_distances(terrain, cell)[grass];
        if (distance < least)
            best = 0;
        least = MIN(least, distance);
        if (distance == least)
            best |= MOVE_BIT(move);
    }
    return best;
}

static MoveSet rival_moves(Forecast *forecast, const Future *future, const Threat *threats,
                           int rival, int ahead) {
    MoveSet moves = safe_moves(forecast, forecast->situation->captures_by_mode[WOLF_CHASES],
                               threats, rival, ahead);
    if (!moves)
        return MOVE_BIT(SHEEP_STAY);
    MoveSet steps = moves & ~MOVE_BIT(SHEEP_STAY);
    // Staying can be best only if some step is barred.
    bool is_free = steps && moves == forecast->situation->terrain->open[rival];
    return toward_grass(forecast, future, rival, is_free ? steps : moves);
}

MoveSet forecast_rival_moves(Forecast *forecast, const Future *present, int index) {
    const Situation *situation = forecast->situation;
    Threat threats[SHEEP_MAX_WOLVES];
    for (int i = 0; i < situation->wolf_count; i++)
        threats[i] = situation_threat(situation, &present->animals, i, situation->second_half);
    return rival_moves(forecast, present, threats, present->animals.sheep[index], 0);
}

MoveSet forecast_move_others(Forecast *forecast, Future *future, int ahead) {
    const Situation *situation = forecast->situation;
    const int *offset = situation->terrain->field.offset;
    Animals *animals = &future->animals;
    bool second_half = (situation->second_half + ahead) % 2;
    Threat threats[SHEEP_MAX_WOLVES];
    for (int i = 0; i < situation->wolf_count; i++) {
        threats[i] = situation_threat(situation, animals, i, second_half);
        Wolf *wolf = &animals->wolves[i];
        if (second_half)
            *wolf = (Wolf){(uint16_t)(wolf->cell + offset[wolf->move]), SHEEP_STAY};
        else
            wolf->move =
                (uint8_t)pick_move(threats[i].ways, guess_dice(forecast, wolf->cell, ahead));
    }
    for (int i = 1; i < situation->sheep_count; i++) {
        MoveSet ties = rival_moves(forecast, future, threats, animals->sheep[i], ahead);
        int move = tie_break_pick(forecast->tie_break, ties,
                                  guess_dice(forecast, animals->sheep[i] + i, ahead));
        animals->sheep[i] = (uint16_t)(animals->sheep[i] + offset[move]);
    }
    return safe_moves(forecast, forecast->safety.captures, threats, animals->sheep[0], ahead);
}
