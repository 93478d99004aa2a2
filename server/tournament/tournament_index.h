// Owns the unfinished tournaments. One that has ended stays until the store has it.
#pragma once

#include "server/match/match_index.h"
#include "server/tournament/tournament.h"

// Plain data.
typedef struct {
    ServerContext *context;
    MatchIndex *matches;
    GPtrArray *all; // oldest first
    GHashTable *by_code;
    int64_t due_ms; // when one of them next needs attention
    struct event *wake_up;
    bool has_unsaved;
} TournamentIndex;

TournamentIndex *tournament_index_new(MatchIndex *matches);
// Before the players and connections.
void tournament_index_free(TournamentIndex *tournaments);

Tournament *tournament_index_find(const TournamentIndex *tournaments, const char *code);
// Takes the tournament, and gives it a code if it has none.
void tournament_index_add(TournamentIndex *tournaments, Tournament *tournament);
void tournament_index_remove(TournamentIndex *tournaments, Tournament *tournament);

// Call after any change: the tournament is looked at in this pass, and its followers are told.
void tournament_index_note_change(TournamentIndex *tournaments, Tournament *tournament);
// The same for a change that shows in the lobby too.
void tournament_index_note_listing(TournamentIndex *tournaments, Tournament *tournament);
