// A final's running standings, and who meets next.
#pragma once

#include "bot/arena/contest.h"
#include "common/base/message_json.h"

// The order for the stage before the heat of that number, or after the last. The caller frees it.
json_t *board_describe(const Contest *contest, size_t next_heat);
// The same as plain lines on stdout.
void board_print(const json_t *board);
