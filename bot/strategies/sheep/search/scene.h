// A view as the searching bots read it, and what they have worked out about its map.
#pragma once

#include "bot/strategies/sheep/search/capture_table.h"
#include "common/brain/question.h"

typedef struct {
    uint16_t cell; // where its step began
    uint8_t move;  // in the second half of a step
} Wolf;

// Plain data.
typedef struct {
    uint16_t sheep[MAX_SEATS]; // the bot's own first, then its living rivals
    Wolf wolves[SHEEP_MAX_WOLVES];
} Animals;

enum {
    ESCAPE_HORIZON = 64
};

// Where a path has the sheep after each tick.
typedef struct {
    uint16_t cells[ESCAPE_HORIZON + 1];
} Trail;

// Starts out zeroed.
typedef struct {
    Terrain *terrain;
    CaptureTable *capture_tables[2]; // by WolfHabit; each is made when first needed
    Trail escapes[SHEEP_MOVES];      // from several wolves, by first move, as last found

    uint32_t tick;
    int ticks_left; // the coming one included
    bool second_half;
    int sheep_count, wolf_count;
    int lead; // in points, over the best living rival
    Animals animals;
    int grass_count;
    uint16_t grass[SHEEP_MAX_AREA]; // each cell once, and only those that the sheep can walk to
    uint16_t tufts[SHEEP_MAX_CELLS];
} Scene;

// Takes in a sound view. Returns whether it has other stones, or grass that the last one lacked.
bool scene_read(Scene *scene, const Question *question);
void scene_clear(Scene *scene);

// The solution for such a wolf, which belongs to the scene. Each call may solve more of it.
const CaptureTable *scene_capture_table(Scene *scene, WolfHabit habit);

static inline Threat scene_threat(const Scene *scene, const Animals *animals, int index,
                                  bool second_half) {
    Wolf wolf = animals->wolves[index];
    MoveSet ways = second_half ? MOVE_BIT(wolf.move)
                               : terrain_hunting_ways(scene->terrain, wolf.cell, animals->sheep,
                                                      scene->sheep_count);
    return (Threat){wolf.cell, ways, second_half};
}
