#include "server/store/journal.h"

#include "common/net/encoding.h"

enum {
    // The journal is rewritten from the unfinished matches once it is this large, and has grown
    // this many times since the last rewrite, so that what has finished does not slow the start.
    SMALL_JOURNAL_BYTES = 2 * 1024 * 1024,
    JOURNAL_GROWTH = 4,
    ROW_OVERHEAD_BYTES = 64,
    FULL_PAGE_BYTES = 1024 * 1024,
    PAGE_ENTRIES_FIELD = 1,
};

struct Journal {
    Store *store;
    size_t bytes, bytes_after_rewrite;
    int64_t last_read_id;

    // Of the transaction in hand.
    GString *page;
    size_t written;
    bool rewrites;
};

Journal *journal_new(Store *store) {
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){.store = store, .page = g_string_new("")};
    return journal;
}

void journal_free(Journal *journal) {
    g_string_free(journal->page, true);
    g_free(journal);
}

const Parlor__JournalPage *journal_read_page(Journal *journal, Scratch *scratch, GError **error) {
    g_autoptr(Query) query =
        store_query(journal->store, "SELECT id, page FROM journal WHERE id > ? ORDER BY id", "i",
                    journal->last_read_id);
    if (!store_next_row(journal->store, query, error))
        return NULL;
    journal->last_read_id = sqlite3_column_int64(query, 0);
    size_t size = (size_t)sqlite3_column_bytes(query, 1);
    journal->bytes += size;
    const ProtobufCMessage *page = scratch_unpack(scratch, &parlor__journal_page__descriptor,
                                                  sqlite3_column_blob(query, 1), size, SIZE_MAX);
    if (!page)
        store_report_damage(journal->store, "an unfinished match cannot be replayed", error);
    return (const Parlor__JournalPage *)page;
}

bool journal_wants_rewrite(const Journal *journal) {
    return journal->bytes > MAX(SMALL_JOURNAL_BYTES, JOURNAL_GROWTH * journal->bytes_after_rewrite);
}

bool journal_begin(Journal *journal, bool rewrite, GError **error) {
    g_string_truncate(journal->page, 0);
    journal->written = 0;
    journal->rewrites = rewrite;
    return !rewrite ||
           store_run(journal->store, store_query(journal->store, "DELETE FROM journal", ""), error);
}

bool journal_add(Journal *journal, const Parlor__JournalEntry *entry, GError **error) {
    GString *page = journal->page;
    size_t size = parlor__journal_entry__get_packed_size(entry), start = page->len;
    g_string_set_size(page, start + encoding_field_size(PAGE_ENTRIES_FIELD, size));
    uint8_t *at = encoding_put_head((uint8_t *)page->str + start, PAGE_ENTRIES_FIELD, size);
    parlor__journal_entry__pack(entry, at);
    return page->len < FULL_PAGE_BYTES || journal_flush(journal, error);
}

bool journal_flush(Journal *journal, GError **error) {
    GString *page = journal->page;
    if (page->len == 0)
        return true;
    journal->written += page->len + ROW_OVERHEAD_BYTES;
    Query *query = store_query(journal->store, "INSERT INTO journal VALUES (NULL, ?)", "b",
                               page->str, page->len);
    bool written = store_run(journal->store, query, error);
    g_string_truncate(page, 0);
    return written;
}

void journal_note_commit(Journal *journal) {
    if (journal->rewrites)
        journal->bytes = journal->bytes_after_rewrite = journal->written;
    else
        journal->bytes += journal->written;
}
