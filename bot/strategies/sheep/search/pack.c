#include "bot/strategies/sheep/search/pack.h"

void pack_gather(Pack *pack, const Scene *scene) {
    pack->count = scene->wolf_count;
    for (int i = 0; i < scene->wolf_count; i++)
        pack->threats[i] = scene_threat(scene, &scene->animals, i, scene->second_half);
}

// A rival is taken to stay where it is, and to distract a wolf perhaps.
static MoveSet possible_ways(const Scene *scene, int wolf, int sheep) {
    MoveSet ways = terrain_ways(scene->terrain, wolf, sheep);
    for (int i = 1; i < scene->sheep_count; i++) {
        int rival = scene->animals.sheep[i];
        if (terrain_distances(scene->terrain, rival)[wolf] <=
            terrain_distances(scene->terrain, sheep)[wolf])
            ways |= terrain_ways(scene->terrain, wolf, rival);
    }
    return ways;
}

static void add_wolf(Pack *pack, const Scene *scene, int wolf, int sheep, int ticks) {
    bool can_arrive = terrain_distances(scene->terrain, sheep)[wolf] <= ticks + ticks / 2 + 2;
    if (!can_arrive || pack->count == MAX_PACK)
        return;
    for (int i = 0; i < pack->count; i++)
        if (pack->threats[i].cell == wolf)
            return;
    pack->threats[pack->count++] = (Threat){wolf, possible_ways(scene, wolf, sheep), false};
}

void pack_advance(const Pack *pack, const Scene *scene, int sheep, int ticks, Pack *next) {
    const int *offset = scene->terrain->field.offset;
    next->count = 0;
    for (const Threat *threat = pack->threats; threat < pack->threats + pack->count; threat++) {
        if (!threat->second_half) {
            next->threats[next->count++] = (Threat){threat->cell, threat->ways, true};
            continue;
        }
        for (MoveSet ways = threat->ways; ways;)
            add_wolf(next, scene, threat->cell + offset[take_move(&ways)], sheep, ticks);
    }
}

uint32_t pack_hash(const Pack *pack) {
    uint32_t hash = 0;
    for (int i = 0; i < pack->count; i++)
        hash += scramble((uint32_t)pack->threats[i].cell << SHEEP_MOVES | pack->threats[i].ways);
    return hash;
}
