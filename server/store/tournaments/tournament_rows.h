// Tournaments in the store. An unfinished one is kept in parts, so that a commit writes only what
// has changed. A finished one is kept as the message that its followers got last.
#pragma once

#include "common/base/scratch.h"
#include "common/store/store.h"
#include "server/store/identity.h"
#include "store.pb-c.h"

// The store holds these numbers.
typedef enum {
    TOURNAMENT_PART_HEAD,    // a SavedTournament
    TOURNAMENT_PART_ENTRANT, // a SavedEntrant
    TOURNAMENT_PART_PAIRING, // a SavedPairing
} TournamentPart;

bool tournament_rows_write_part(Store *store, const char *code, TournamentPart part, int number,
                                const ProtobufCMessage *saved, GError **error);
// Deletes the entrants past the first `count`.
bool tournament_rows_keep_entrants(Store *store, const char *code, int count, GError **error);
// Hands over each tournament's parts in order. The handler returns false for one that is not sound.
typedef bool TournamentPartHandler(void *context, const char *code, TournamentPart part,
                                   const void *saved);
bool tournament_rows_read_parts(Store *store, Scratch *scratch, TournamentPartHandler *handler,
                                void *context, GError **error);

// It takes the place of the parts. `players` has the Identity of each whose history it is in.
bool tournament_rows_write_finished(Store *store, const Parlor__Tournament *summary,
                                    const Parlor__Tournament *whole, const GArray *players,
                                    GError **error);
// Whether a finished tournament has that code.
bool tournament_rows_have(Store *store, const char *code);
// In the scratch. NULL if there is none, or with the error set.
Parlor__Tournament *tournament_rows_read_finished(Store *store, const char *code, Scratch *scratch,
                                                  GError **error);

// These add summaries, newest first, to a list that has room for LISTED_TOURNAMENTS.
bool tournament_rows_list_of_player(Store *store, const Identity *player, bool with_unlisted,
                                    Scratch *scratch, Parlor__Tournaments *list, GError **error);
bool tournament_rows_list_since(Store *store, int64_t unix_seconds, Scratch *scratch,
                                Parlor__Tournaments *list, GError **error);
