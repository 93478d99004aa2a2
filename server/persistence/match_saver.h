// The matches' part in a commit. Writing can be tried again.
#pragma once

#include "server/match/match_index.h"
#include "server/store/journal.h"

bool match_saver_has_work(const MatchIndex *matches);
// A record for each match that has ended, and its players' ratings, which its seats then hold.
bool match_saver_write_ended(const MatchIndex *matches, GError **error);
// One page for all the unfinished matches that have changed.
bool match_saver_write_journal(const MatchIndex *matches, Journal *journal, GError **error);
// Once the commit has succeeded, or had nothing to write.
void match_saver_mark_saved(MatchIndex *matches);
