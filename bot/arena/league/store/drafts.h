// What a student has in the editor. A save never overwrites what its sender has not seen.
#pragma once

#include "bot/arena/league/store/members.h"

typedef struct {
    GBytes *files; // packed
    int64_t base;  // the revision that they were edited from
    bool keeps_last;
} DraftSave;

// These answer as docs/league-api.md says. Revision 0 is the latest.
json_t *drafts_read(Store *store, const Member *member, int64_t revision, GError **error);
json_t *drafts_save(Store *store, const Member *member, const DraftSave *save, GError **error);
json_t *drafts_discard(Store *store, const Member *member, int64_t revision, GError **error);
