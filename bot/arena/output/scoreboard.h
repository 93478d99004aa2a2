// A final's running standings, and who meets next.
#pragma once

#include "bot/arena/contest/contest_standings.h"
#include "common/base/message_json.h"

// The order for the screen before the heat of that number, or after the last. The caller frees it.
json_t *scoreboard_describe(const Contest *contest, size_t next_heat);
// The same as plain lines on stdout.
void scoreboard_print(const json_t *scoreboard);
