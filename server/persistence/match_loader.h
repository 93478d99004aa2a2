// Brings matches back from the store into the index, by playing their events again.
#pragma once

#include "server/match/match_index.h"
#include "server/store/journal.h"

// At the start: every match in the journal, with all its seats away.
bool match_loader_load_unfinished(MatchIndex *matches, Players *players, Journal *journal,
                                  GError **error);
// From the bytes of a SavedMatch.
Match *match_loader_load_finished(MatchIndex *matches, GBytes *bytes, GError **error);
