// Checks a client's request for a new match, or a rematch, and has it made.
#pragma once

#include "server/match/match_index.h"

void match_creation_create(MatchIndex *matches, Client *client,
                           const Parlor__ClientMessage *message);

// Checks and makes it, and tells nobody yet. NULL after a refusal.
Match *match_creation_make(MatchIndex *matches, Client *client, const Parlor__Create *create);

// A client's game and settings, checked, for the caller to own; or NULL after a refusal.
Settings *match_creation_read_settings(Client *client, const char *game,
                                       Parlor__Setting *const *list, size_t count);
bool match_creation_check_seats(Client *client, const Game *game, size_t seats);
