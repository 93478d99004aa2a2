// The list of public matches, and word of its changes.
#pragma once

#include "server/match/match_index.h"

typedef struct Lobby Lobby;

Lobby *lobby_new(MatchIndex *matches, const Clients *clients);
void lobby_free(Lobby *lobby);
// Call once a pass. If the list has changed, those who follow it are soon told.
void lobby_notice_changes(Lobby *lobby);

void lobby_send_page(MatchIndex *matches, Client *client, const Parlor__ClientMessage *message);
