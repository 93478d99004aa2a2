// What a client may do at a table besides moving. The Table tells it, and requests are held to it.
#pragma once

#include "server/match/match.h"

// Before the start: the creator, or once that one has gone, the first person who is seated.
bool table_rights_is_in_charge(const Match *match, const Client *client);
// Whether the match can do without these seats: enough are left, and all who are there can follow.
bool table_rights_can_shrink(const Match *match, SeatSet seats);
bool table_rights_may_start(const Match *match, const Client *client);

// The idle seats that have not been warned, if this client is waiting for them.
SeatSet table_rights_claimable_seats(const Match *match, const Client *client);
// Whether all its rivals idle, and have never moved. A tournament needs a result.
bool table_rights_may_abort(const Match *match, const Client *client);

// A sentence on who idles, for this reader, in the server's scratch; NULL if nobody does.
const char *table_rights_describe_idling(const Match *match, const Client *reader);
