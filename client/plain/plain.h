// The commands of plain mode: line by line, for scripts and screen readers.
#pragma once

#include "client/core/lists.h"
#include "client/core/options.h"
#include "client/core/table_request.h"
#include "client/tournament/tournament_request.h"
#include "common/rules/record.h"

// Plays or watches one match to its end, or the tournament that its code proves to be.
bool plain_match(TableRequest *request, GError **error);
// Says what there is to do. Sets `request` to what the user chooses, or to NULL for nothing.
bool plain_menu(TableRequest **request, GError **error);
// The lobby, until the user leaves it. Sets `request` likewise.
bool plain_room(TableRequest **request, GError **error);

// `subject` is as in ListQuery.
bool plain_list(const ListKind *kind, const char *subject, bool json, GError **error);
bool plain_tournament(TournamentRequest *request, GError **error);
bool plain_standings(const char *code, bool json, GError **error);
bool plain_register(GError **error);
bool plain_find(GError **error);

// From a file, or else from the server by its code. The caller frees the record.
Record *plain_fetch_record(const char *file_or_code, GError **error);
bool plain_replay(const Record *record, GError **error);
bool plain_verify(const Record *record, GError **error);
// With SPECTATOR, it reviews the seat that is most likely the user's.
bool plain_review(const Record *record, int seat, bool json, GError **error);
