// The limits on numbers of matches. These refuse if the client, its address or the server is at
// one.
#pragma once

#include "server/match/match_index.h"

bool match_quota_check_room_to_join(Client *client);
bool match_quota_check_room_to_create(MatchIndex *matches, Client *client);
