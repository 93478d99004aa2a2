// Puts all that has changed into the store, in one transaction. While that fails, play is paused.
#pragma once

#include "server/match/match_index.h"
#include "server/net/connection_pool.h"
#include "server/store/journal.h"

typedef struct Committer Committer;

Committer *committer_new(MatchIndex *matches, Players *players, Journal *journal,
                         ConnectionPool *connections);
void committer_free(Committer *committer);

// True if the store now has everything, so that held output may go. Otherwise the changes stay
// noted and nothing more is read; a timer wakes the loop when it is worth calling again.
bool committer_commit(Committer *committer);
// The same without waiting for that timer, for a server that stops.
bool committer_commit_now(Committer *committer);
bool committer_is_paused(const Committer *committer);
