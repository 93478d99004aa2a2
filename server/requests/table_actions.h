// What players ask of a table besides moves: to start it early, to decline it, to be rid of an
// idler.
#pragma once

#include "server/match/match_index.h"

void table_actions_answer(MatchIndex *matches, Client *client,
                          const Parlor__ClientMessage *message);
