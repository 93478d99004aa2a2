// The server's matches by code: the unfinished, the lately finished, and those in the store.
#pragma once

#include "server/match/match.h"

// Refuses if the connection, its address or the server is at a limit of matches.
bool matches_check_room_to_join(Connection *connection);
bool matches_check_room_to_create(Connection *connection);

// Lists an unfinished match, giving it a code if it has none. `creator` may be NULL.
void matches_add(Match *match, const Connection *creator);
// Takes a match that has just ended or been cancelled off the unfinished ones.
void matches_close(Match *match);
// Call after a finished match has gained or lost a member: with none it may be forgotten.
void matches_settle(Match *match);

// Finds a code as people type it, or refuses. Guessing codes is slowed.
Match *matches_find(Connection *connection, const char *typed_code);
// The same for a match where the player has a seat. It tells nothing of others, so it is no guess.
Match *matches_find_own(Connection *connection, const char *typed_code);

// Only after a commit.
void matches_trim_recent(Server *server);
void matches_free_all(Server *server);
