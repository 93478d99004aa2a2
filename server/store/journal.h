// Unfinished matches in the store: pages of changes, which are replayed at the start.
#pragma once

#include "common/base/scratch.h"
#include "common/store/store.h"
#include "store.pb-c.h"

typedef struct Journal Journal;

Journal *journal_new(Store *store);
void journal_free(Journal *journal);

// The next page, in the scratch. NULL after the last, or with the error set.
const Parlor__JournalPage *journal_read_page(Journal *journal, Scratch *scratch, GError **error);

// Whether it has grown so much that the next transaction should write it anew.
bool journal_wants_rewrite(const Journal *journal);
// These three go in one transaction. A rewrite drops all earlier pages.
bool journal_begin(Journal *journal, bool rewrite, GError **error);
bool journal_add(Journal *journal, const Parlor__JournalEntry *entry, GError **error);
bool journal_flush(Journal *journal, GError **error);
// Call once that transaction is committed.
void journal_note_commit(Journal *journal);
