// Decodes a client's frame, charges it to the rate limit, and calls its handler.
#pragma once

#include "common/net/frame.h"
#include "server/auth/handshake.h"
#include "server/room/room.h"
#include "server/tournament/tournament_index.h"

// What the handlers work on.
typedef struct {
    Handshake handshake;
    MatchIndex *matches;
    TournamentIndex *tournaments;
    Room *room;
} Dispatcher;

void dispatch_frame(const Dispatcher *dispatcher, Client *client, const Frame *frame);
