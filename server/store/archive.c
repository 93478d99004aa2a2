#include "server/store/archive.h"

#include "common/base/message.h"
#include "server/core/server_limits.h"

bool archive_add(Store *store, const Parlor__SavedMatch *match, const Parlor__PastMatch *listing,
                 GError **error) {
    g_autoptr(GBytes) summary = message_pack(&listing->base);
    g_autoptr(GBytes) saved = message_pack(&match->base);
    Query *query = store_query(store, "INSERT INTO matches VALUES (NULL, ?, ?, ?)", "tbb",
                               match->record->match, g_bytes_get_data(summary, NULL),
                               g_bytes_get_size(summary), g_bytes_get_data(saved, NULL),
                               g_bytes_get_size(saved));
    bool added = store_run(store, query, error);
    for (size_t seat = 0; seat < match->n_seats && added; seat++) {
        const ProtobufCBinaryData *identity = &match->seats[seat]->identity;
        query =
            store_query(store, "INSERT OR IGNORE INTO sittings VALUES (?, last_insert_rowid(), ?)",
                        "bi", identity->data, identity->len, (int64_t)match->unlisted);
        added = store_run(store, query, error);
    }
    return added;
}

bool archive_has(Store *store, const char *code) {
    if (!store_keeps_matches(store))
        return false;
    g_autoptr(Query) query = store_query(store, "SELECT 1 FROM matches WHERE code = ?", "t", code);
    return store_next_row(store, query, NULL);
}

GBytes *archive_load(Store *store, const char *code, GError **error) {
    g_autoptr(Query) query =
        store_query(store, "SELECT saved FROM matches WHERE code = ?", "t", code);
    if (!store_next_row(store, query, error))
        return NULL;
    return g_bytes_new(sqlite3_column_blob(query, 0), (size_t)sqlite3_column_bytes(query, 0));
}

bool archive_history(Store *store, const Identity *player, bool with_unlisted, uint64_t from,
                     Scratch *scratch, Parlor__History *history, GError **error) {
    g_autoptr(Query) query =
        store_query(store,
                    "SELECT id, summary FROM sittings JOIN matches ON id = match"
                    " WHERE identity = ? AND match <= ? AND unlisted <= ? ORDER BY match DESC",
                    "bii", player, sizeof *player,
                    (int64_t)(from ? MIN(from, INT64_MAX) : INT64_MAX), (int64_t)with_unlisted);
    history->matches = SCRATCH_ARRAY(scratch, Parlor__PastMatch *, HISTORY_PAGE_MATCHES);
    size_t bytes = 0;
    while (store_next_row(store, query, error)) {
        size_t size = (size_t)sqlite3_column_bytes(query, 1);
        if (history->n_matches == HISTORY_PAGE_MATCHES || (bytes += size) > PAGE_BYTES) {
            history->next = (uint64_t)sqlite3_column_int64(query, 0);
            break;
        }
        ProtobufCMessage *match =
            scratch_unpack(scratch, &parlor__past_match__descriptor, sqlite3_column_blob(query, 1),
                           size, size + DECODING_BUDGET_BYTES);
        if (!match)
            return store_report_damage(store, "a finished match cannot be read", error);
        history->matches[history->n_matches++] = (Parlor__PastMatch *)match;
    }
    return !*error;
}
