// Paged answers about the past: views, records, history and ratings.
#pragma once

#include "server/match/match_index.h"

void history_requests_views(MatchIndex *matches, Client *client,
                            const Parlor__ClientMessage *message);
void history_requests_record(MatchIndex *matches, Client *client,
                             const Parlor__ClientMessage *message);
void history_requests_history(MatchIndex *matches, Client *client,
                              const Parlor__ClientMessage *message);
void history_requests_ratings(MatchIndex *matches, Client *client,
                              const Parlor__ClientMessage *message);
