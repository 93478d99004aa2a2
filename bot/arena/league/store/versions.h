// Every hand-in, with its check and its figure. Nothing here reads more than one student's.
#pragma once

#include "bot/arena/league/store/members.h"

typedef struct {
    int64_t at;
    GBytes *files; // packed
    const char *file;
    const json_t *remarks;
} NewVersion;

// Both make it the one that counts, and forget the games of the one that did.
bool versions_add(Store *store, Member *member, const NewVersion *version, GError **error);
bool versions_choose(Store *store, Member *member, int64_t number, GError **error);

// The id that is unique in the league, or 0 with the error set. `verdict` may be NULL, and gets -1
// if the version has no check yet.
int64_t versions_find(Store *store, const Member *member, int64_t number, int *verdict,
                      GError **error);
// If the version that counts does not work, the number of the newest that did; otherwise 0.
bool versions_find_fallback(Store *store, const Member *member, int64_t *number, GError **error);
// Packed.
GBytes *versions_files(Store *store, int64_t id, GError **error);
// The member's versions with numbers in that range, as in docs/league-api.md.
json_t *versions_describe(Store *store, const Member *member, int64_t from, int64_t to,
                          GError **error);

bool versions_set_check(Store *store, int64_t id, int verdict, const json_t *check, GError **error);
bool versions_set_figure(Store *store, int64_t id, const json_t *figure, GError **error);
