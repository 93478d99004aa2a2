// Chat at a table.
#pragma once

#include "server/match/match_index.h"

void chat_say(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
