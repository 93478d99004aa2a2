// The lists in a Room message. What all readers share is gathered once.
#pragma once

#include "server/match/match_index.h"

// Good until the server's scratch is reset, or a client or match changes.
typedef struct RoomLists RoomLists;

RoomLists *room_lists_new(const MatchIndex *matches, const Clients *clients);
void room_lists_free(RoomLists *lists);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoomLists, room_lists_free)

// In the server's scratch, and without the chat. `reader` may be NULL.
Parlor__Room *room_lists_describe(const RoomLists *lists, const Client *reader);
