// How a host runs the bots in its seats.
#pragma once

#include <stdbool.h>

#include "common/process/thinking_slots.h"

typedef struct {
    // For matches made with holders_keep_time: programs are timed here by the match's move_ms and
    // bank_ms, only while they have a thinking slot. A built-in bot pays for its own thinking.
    bool keep_time;
    ThinkingSlots *slots; // may be NULL, and may be shared between hosts
    bool built_ins_apart; // run built-in bots as programs too, so that they cannot block the loop
    bool echo_logs;       // as in BrainOptions
} BotHostOptions;
