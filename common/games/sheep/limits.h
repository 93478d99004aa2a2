// The limits of sheep. They keep a view under 100 KB, even as JSON, and a tick cheap.
#pragma once

#include "common/base/limits.h"

enum {
    SHEEP_MAX_SIDE = 64,
    SHEEP_MAX_AREA = SHEEP_MAX_SIDE * SHEEP_MAX_SIDE,
    SHEEP_MAX_WOLVES = 8,
    SHEEP_MAX_TUFTS = SHEEP_MAX_AREA,
    SHEEP_MAX_MAP_BYTES = MAX_SETTING_BYTES,

    SHEEP_MAX_TICKS = 10000,
    SHEEP_MAX_TICK_MS = 60000,
    SHEEP_MAX_COUNTDOWN_MS = 60000,
};
