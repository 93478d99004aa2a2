// Brings together bots that want the same game and settings.
#pragma once

#include "server/match/match.h"

void queue_join(Connection *connection, const Parlor__ClientMessage *message);
// Does nothing for a match that is in no queue.
void queue_remove(Match *match);
