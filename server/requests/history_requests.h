// Paged answers about the past: views, records, history and ratings.
#pragma once

#include "server/net/connection.h"

void lookups_views(Connection *connection, const Parlor__ClientMessage *message);
void lookups_record(Connection *connection, const Parlor__ClientMessage *message);
void lookups_history(Connection *connection, const Parlor__ClientMessage *message);
void lookups_ratings(Connection *connection, const Parlor__ClientMessage *message);
