// Brings matches back from the store, by playing their events again.
#pragma once

#include "server/match/match.h"

// At the start: every match in the journal, with all its seats away.
bool restoring_unfinished(Server *server, GError **error);

// From the bytes of a SavedMatch. It is in none of the server's lists yet.
Match *restoring_finished(Server *server, GBytes *bytes, GError **error);
