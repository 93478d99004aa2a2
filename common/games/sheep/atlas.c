#include "common/games/sheep/atlas.h"

#include <glib.h>

#include "common/base/embed.h"
#include "common/games/sheep/random_map.h"

EMBED(sheep_map_meadow, "common/games/sheep/maps/meadow.txt");
EMBED(sheep_map_pasture, "common/games/sheep/maps/pasture.txt");
EMBED(sheep_map_orchard, "common/games/sheep/maps/orchard.txt");
EMBED(sheep_map_clover, "common/games/sheep/maps/clover.txt");
EMBED(sheep_map_pens, "common/games/sheep/maps/pens.txt");
EMBED(sheep_map_burrows, "common/games/sheep/maps/burrows.txt");
EMBED(sheep_map_river, "common/games/sheep/maps/river.txt");
EMBED(sheep_map_rings, "common/games/sheep/maps/rings.txt");
EMBED(sheep_map_commons, "common/games/sheep/maps/commons.txt");
EMBED(sheep_map_maze, "common/games/sheep/maps/maze.txt");

// Roughly from gentle to hard.
static const struct {
    const char *name;
    const char *text;
    char *(*draw)(int seats, const Seed *seed);
} maps[] = {
    {"meadow", .text = sheep_map_meadow},   {"pasture", .text = sheep_map_pasture},
    {"orchard", .text = sheep_map_orchard}, {"clover", .text = sheep_map_clover},
    {"pens", .text = sheep_map_pens},       {"burrows", .text = sheep_map_burrows},
    {"river", .text = sheep_map_river},     {"rings", .text = sheep_map_rings},
    {"commons", .text = sheep_map_commons}, {"maze", .text = sheep_map_maze},
    {"random", .draw = sheep_random_map},   {"flock", .draw = sheep_random_flock_map},
};

const char *sheep_atlas_name(int index) {
    return index < (int)G_N_ELEMENTS(maps) ? maps[index].name : NULL;
}

int sheep_atlas_find(const char *name) {
    for (int index = 0; sheep_atlas_name(index); index++)
        if (g_ascii_strcasecmp(name, maps[index].name) == 0)
            return index;
    return -1;
}

char *sheep_atlas_text(int index, int seats, const Seed *seed) {
    return maps[index].text ? g_strdup(maps[index].text) : maps[index].draw(seats, seed);
}
