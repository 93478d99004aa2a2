// The pace at which people can follow a game between bots.
#pragma once

#include "common/rules/settings.h"

enum {
    WATCHED_TURN_MS = 200,
    WATCHED_GAME_MS = 60000, // a game that would take longer has shorter turns
};

// Where a game's length is not known, turns shorten once it has proved long.
static inline int watched_pace_turn_ms(const Settings *settings, uint32_t step) {
    const char *length_key = settings_game(settings)->length_key;
    int length = length_key ? settings_number(settings, length_key) : 0;
    if (length > 0)
        return MIN(WATCHED_TURN_MS, WATCHED_GAME_MS / length);
    double overrun = MAX((double)step * WATCHED_TURN_MS / WATCHED_GAME_MS, 1);
    return (int)(WATCHED_TURN_MS / (overrun * overrun));
}
