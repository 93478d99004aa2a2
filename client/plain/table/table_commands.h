// What can be typed at a table while no move is due: start, remove, claim and abort. Only a
// terminal is read then, as a script's next line is its next move.
#pragma once

#include "client/core/table_request.h"

bool table_commands_are_open(const MatchModel *match);
// Says what is new in the table's note and in what can be typed. `before` may be NULL.
void table_commands_announce(const MatchModel *match, const Parlor__Table *before);
void table_commands_take(const MatchModel *match, TableRequest *request, Link *link,
                         const char *line);
