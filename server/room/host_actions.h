// What a host can do to the room. A host has shown the server's host key, or has been appointed by
// another host or by the server's owner.
#pragma once

#include "server/room/room.h"

// For a caller that knows that the order is a host's.
bool host_actions_carry_out(Room *room, const Parlor__HostAction *action, GError **error);
void host_actions_answer(Room *room, Client *client, const Parlor__ClientMessage *message);
