#include "bot/strategies/sheep/safety/wolf_reach.h"

void wolf_reach_gather(WolfReach *reach, const Situation *situation) {
    reach->count = situation->wolf_count;
    for (int i = 0; i < situation->wolf_count; i++)
        reach->threats[i] =
            situation_threat(situation, &situation->animals, i, situation->second_half);
}

// A rival is taken to stay where it is, and to distract a wolf perhaps.
static MoveSet possible_ways(const Situation *situation, int wolf, int sheep) {
    MoveSet ways = terrain_ways(situation->terrain, wolf, sheep);
    for (int i = 1; i < situation->sheep_count; i++) {
        int rival = situation->animals.sheep[i];
        if (terrain_distances(situation->terrain, rival)[wolf] <=
            terrain_distances(situation->terrain, sheep)[wolf])
            ways |= terrain_ways(situation->terrain, wolf, rival);
    }
    return ways;
}

static void add_wolf(WolfReach *reach, const Situation *situation, int wolf, int sheep, int ticks) {
    bool can_arrive = terrain_distances(situation->terrain, sheep)[wolf] <= ticks + ticks / 2 + 2;
    if (!can_arrive || reach->count == MAX_THREATS)
        return;
    for (int i = 0; i < reach->count; i++)
        if (reach->threats[i].cell == wolf)
            return;
    reach->threats[reach->count++] = (Threat){wolf, possible_ways(situation, wolf, sheep), false};
}

void wolf_reach_advance(const WolfReach *reach, const Situation *situation, int sheep, int ticks,
                        WolfReach *next) {
    const int *offset = situation->terrain->field.offset;
    next->count = 0;
    for (const Threat *threat = reach->threats; threat < reach->threats + reach->count; threat++) {
        if (!threat->second_half) {
            next->threats[next->count++] = (Threat){threat->cell, threat->ways, true};
            continue;
        }
        for (MoveSet ways = threat->ways; ways;)
            add_wolf(next, situation, threat->cell + offset[take_move(&ways)], sheep, ticks);
    }
}

uint32_t wolf_reach_hash(const WolfReach *reach) {
    uint32_t hash = 0;
    for (int i = 0; i < reach->count; i++)
        hash += scramble((uint32_t)reach->threats[i].cell << SHEEP_MOVES | reach->threats[i].ways);
    return hash;
}
