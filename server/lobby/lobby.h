// The list of public matches, and word of its changes.
#pragma once

#include "server/match/match.h"

void lobby_list(Connection *connection, const Parlor__ClientMessage *message);

void lobby_note_change(const Match *match);
// The callback of the server's lobby_news timer, which gathers many changes into one message.
void lobby_send_news(evutil_socket_t socket, short what, void *data);
