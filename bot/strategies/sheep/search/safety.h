// Which moves keep a sheep alive. Against one wolf the answer is exact.
#pragma once

#include "bot/strategies/sheep/search/scene.h"

typedef struct {
    MoveSet moves;                // the safe ones; with none, those that put off capture longest
    int ticks;                    // that they outlast any one wolf for, up to the end of the game
    const CaptureTable *captures; // the solution that they were judged by; NULL without wolves
} Safety;

Safety safety_judge(Scene *scene);
