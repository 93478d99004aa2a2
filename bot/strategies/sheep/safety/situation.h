// A view as the searching bots read it, and what they have worked out about its map.
#pragma once

#include "bot/strategies/sheep/safety/capture_times.h"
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
} EscapePath;

// Starts out zeroed.
typedef struct {
    Terrain *terrain;
    CaptureTimes *captures_by_mode[2]; // by WolfMode; each is made when first needed
    EscapePath escapes[SHEEP_MOVES];   // from several wolves, by first move, as last found

    uint32_t tick;
    int ticks_left; // the coming one included
    bool second_half;
    int sheep_count, wolf_count;
    int lead; // in points, over the best living rival
    Animals animals;
    int grass_count;
    uint16_t grass[SHEEP_MAX_AREA]; // each cell once, and only those that the sheep can walk to
    uint16_t tufts[SHEEP_MAX_CELLS];
} Situation;

// What is known to keep the sheep alive in a situation.
typedef struct {
    MoveSet moves;                // the safe ones; with none, those that put off capture longest
    int ticks;                    // that they outlast any one wolf for, up to the end of the game
    const CaptureTimes *captures; // the solution that they were judged by; NULL without wolves
} Safety;

// Takes in a sound view. Returns whether it has other stones, or grass that the last one lacked.
bool situation_read(Situation *situation, const Question *question);
// Whether the bot's sheep has been caught, and its moves do nothing until it returns.
bool situation_is_paused(const Question *question);
void situation_clear(Situation *situation);

// The solution for such a wolf, which belongs to the situation. Each call may solve more of it.
const CaptureTimes *situation_capture_times(Situation *situation, WolfMode mode);

static inline Threat situation_threat(const Situation *situation, const Animals *animals, int index,
                                      bool second_half) {
    Wolf wolf = animals->wolves[index];
    MoveSet ways = second_half ? MOVE_BIT(wolf.move)
                               : terrain_hunting_ways(situation->terrain, wolf.cell, animals->sheep,
                                                      situation->sheep_count);
    return (Threat){wolf.cell, ways, second_half};
}
