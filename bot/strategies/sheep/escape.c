// Wolves ignore each other, so along one path of the sheep it is enough to follow the pack: every
// cell that some wolf could be on. That costs far less than trying their dice in combination.
#include "bot/strategies/sheep/escape.h"

#include <string.h>

enum {
    HORIZON = 40,
    MAX_PACK = 128,
    WORK = 12000, // in wolves moved
};

typedef struct {
    int count;
    Threat threats[MAX_PACK];
} Pack;

typedef struct {
    const Scene *scene;
    const Doom *doom;
    int ticks, horizon, longest, work_left;
    uint64_t visited[SHEEP_MAX_CELLS]; // a bit for each tick
} Search;

// A rival is taken to stay where it is, and to distract a wolf perhaps.
static MoveSet possible_ways(const Scene *scene, int wolf, int sheep) {
    MoveSet ways = terrain_ways(scene->terrain, wolf, sheep);
    for (int i = 1; i < scene->sheep_count; i++) {
        const uint16_t *distances = terrain_distances(scene->terrain, wolf);
        if (distances[scene->animals.sheep[i]] <= distances[sheep])
            ways |= terrain_ways(scene->terrain, wolf, scene->animals.sheep[i]);
    }
    return ways;
}

static void add_wolf(const Search *search, Pack *pack, int wolf, int sheep, int ticks) {
    Terrain *terrain = search->scene->terrain;
    bool can_arrive = terrain_distances(terrain, sheep)[wolf] <= ticks + ticks / 2 + 2;
    if (!can_arrive || pack->count == MAX_PACK)
        return;
    for (int i = 0; i < pack->count; i++)
        if (pack->threats[i].cell == wolf)
            return;
    pack->threats[pack->count++] = (Threat){wolf, possible_ways(search->scene, wolf, sheep), false};
}

// The pack a tick later, with the sheep then on this cell and `ticks` still to look ahead.
static void advance(const Search *search, const Pack *pack, int sheep, int ticks, Pack *next) {
    next->count = 0;
    for (const Threat *threat = pack->threats; threat < pack->threats + pack->count; threat++) {
        if (!threat->second_half) {
            next->threats[next->count++] = (Threat){threat->cell, threat->ways, true};
            continue;
        }
        for (MoveSet ways = threat->ways; ways;)
            add_wolf(search, next,
                     threat->cell + search->scene->terrain->field.offset[take_move(&ways)], sheep,
                     ticks);
    }
}

static int roomiest_move(const Search *search, const Pack *pack, int sheep, MoveSet moves) {
    Terrain *terrain = search->scene->terrain;
    int best = SHEEP_STAY, most = -1;
    while (moves) {
        int move = take_move(&moves);
        const uint16_t *distances = terrain_distances(terrain, sheep + terrain->field.offset[move]);
        int room = SHEEP_NO_PATH;
        for (int i = 0; i < pack->count; i++)
            room = MIN(room, distances[pack->threats[i].cell]);
        if (room > most) {
            most = room;
            best = move;
        }
    }
    return best;
}

// Depth first, and through each cell once a tick.
static void flee(Search *search, const Pack *pack, int sheep, MoveSet moves, int tick) {
    search->longest = MAX(search->longest, pack->count > 0 ? tick : search->horizon);
    for (int i = 0; i < pack->count && moves; i++)
        moves = doom_safe_moves(search->doom, pack->threats[i], sheep, moves, search->ticks - tick);
    while (moves && search->longest < search->horizon && search->work_left > 0) {
        int move = roomiest_move(search, pack, sheep, moves);
        moves &= ~MOVE_BIT(move);
        int cell = sheep + search->scene->terrain->field.offset[move];
        if (search->visited[cell] >> tick & 1)
            continue;
        search->visited[cell] |= (uint64_t)1 << tick;
        search->work_left -= pack->count;
        Pack next;
        advance(search, pack, cell, search->horizon - tick - 1, &next);
        flee(search, &next, cell, search->scene->terrain->open[cell], tick + 1);
    }
}

int escape_length(const Scene *scene, const Doom *doom, int ticks, int move) {
    Search search = {
        .scene = scene,
        .doom = doom,
        .ticks = ticks,
        .horizon = MIN(HORIZON, ticks),
        .work_left = WORK,
    };
    Pack pack = {.count = scene->wolf_count};
    for (int i = 0; i < scene->wolf_count; i++)
        pack.threats[i] = scene_threat(scene, &scene->animals, i, scene->second_half);
    flee(&search, &pack, scene->animals.sheep[0], MOVE_BIT(move), 0);
    return search.longest;
}
