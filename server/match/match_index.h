// Owns the matches in memory, unfinished and lately finished, and notes what has changed in them.
#pragma once

#include "common/store/store.h"
#include "server/match/match.h"

// No 0, O, 1, I or L, which are mistaken for each other.
#define MATCH_CODE_ALPHABET "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

typedef struct MatchIndex MatchIndex;

MatchIndex *match_index_new(ServerContext *context, Store *store);
void match_index_free(MatchIndex *matches);

ServerContext *match_index_context(const MatchIndex *matches);
// Where the matches are that are not in memory.
Store *match_index_store(const MatchIndex *matches);
// Each alarm's owner is a Match.
Alarms *match_index_alarms(const MatchIndex *matches);

Match *match_index_find(const MatchIndex *matches, const char *code);
// Newest first.
const GQueue *match_index_unfinished(const MatchIndex *matches);
// Every match in memory, in no order. The caller frees the list.
GList *match_index_all(const MatchIndex *matches);

// One that no match has.
void match_index_draw_code(const MatchIndex *matches, char code[CODE_LENGTH + 1]);
// Takes a match, and gives it a code if it has none.
void match_index_add(MatchIndex *matches, Match *match);
// Frees one that has no members and no unsaved changes.
void match_index_remove(MatchIndex *matches, Match *match);
// Takes a match that has just ended or been cancelled off the unfinished ones.
void match_index_close(MatchIndex *matches, Match *match);
// Call after a finished match has gained or lost a member: with none it may be forgotten.
void match_index_settle(MatchIndex *matches, Match *match);

// Keeps a match that has just ended until its result is on the disk, and then gives it up.
void match_index_hold_result(MatchIndex *matches, Match *match);
Match *match_index_take_result_on_disk(MatchIndex *matches);

// The tables that wait in one queue of matchmaking, oldest first.
GList *match_index_queued(const MatchIndex *matches, const char *key);
void match_index_enqueue(MatchIndex *matches, Match *match, const char *key);
// Does nothing for a match that is in no queue.
void match_index_dequeue(MatchIndex *matches, Match *match);

// Notes that the lobby would show this match differently.
void match_index_note_listing(MatchIndex *matches, const Match *match);
// The same for anything else that the lobby shows.
void match_index_note_lobby_change(MatchIndex *matches);
// Whether a public match was noted so since the last call.
bool match_index_take_listing_change(MatchIndex *matches);

// Notes that the next commit has something to save: new events, or anything else.
void match_index_note_events(MatchIndex *matches, Match *match);
void match_index_note_seats(MatchIndex *matches, Match *match);
// Since the last commit: the matches so noted, and those played to their end, in that order.
const GPtrArray *match_index_unsaved(const MatchIndex *matches);
const GPtrArray *match_index_ended(const MatchIndex *matches);
// After a commit: empties both lists.
void match_index_mark_saved(MatchIndex *matches);
// Forgets the oldest finished matches. Only after a commit.
void match_index_trim(MatchIndex *matches);
