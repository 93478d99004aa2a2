// Puts all that has changed into the store, in one transaction, and has the store synced: soon for
// an account or a result, a little later for moves. While either fails, play is paused.
#pragma once

#include "server/net/connection_pool.h"
#include "server/store/journal.h"
#include "server/tournament/tournament_index.h"

typedef struct Committer Committer;

Committer *committer_new(TournamentIndex *tournaments, Players *players, Journal *journal,
                         ConnectionPool *connections);
void committer_free(Committer *committer);

// Ends a pass. True if the store now has everything, so that output may go. With no output the
// changes may be left for later, and in a pause they must; a timer then wakes the loop.
bool committer_end_pass(Committer *committer);
// Commits, and blocks until all is on the disk. False if play is paused instead.
bool committer_flush(Committer *committer);
bool committer_is_paused(const Committer *committer);
