// Brings together bots that want the same game and settings.
#pragma once

#include "server/match/match_index.h"

void matchmaking_join(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
