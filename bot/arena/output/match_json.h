// What `match --json` prints.
#pragma once

#include "bot/arena/contest/contest_standings.h"

// One line on stdout. `verdict` is NULL, or the JSON text of an "sprt" key's value.
void match_json_print(const Contest *contest, const Placing *placings, const char *verdict);
