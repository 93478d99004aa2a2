// What a seat plays on paced ticks for which it has sent no move. No message is then needed on
// each tick, and a late one delays a turn but stops nobody.
#pragma once

#include "common/rules/game.h"

enum {
    MAX_PENDING_STEPS = 3
};

// Plain data; zeroed, it plays nothing.
typedef struct {
    uint8_t pending[MAX_PENDING_STEPS]; // each gets a tick, however soon the next came
    uint8_t pending_count;
    uint8_t kept; // played after those
    bool is_kept;
} Heading;

// With too many steps pending, this takes the place of the newest.
void heading_steer(Heading *heading, Move move, bool once);
// The pending steps are still made.
void heading_stop(Heading *heading);
// The move for this tick, or MOVE_NOT_YET.
Move heading_take(Heading *heading);
