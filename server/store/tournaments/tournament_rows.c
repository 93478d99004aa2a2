#include "server/store/tournaments/tournament_rows.h"

#include "common/base/message.h"
#include "server/core/server_limits.h"

static const char unreadable[] = "a tournament cannot be read";

bool tournament_rows_write_part(Store *store, const char *code, TournamentPart part, int number,
                                const ProtobufCMessage *saved, GError **error) {
    g_autoptr(GBytes) bytes = message_pack(saved);
    return store_run(store,
                     store_query(store, "REPLACE INTO tournament_parts VALUES (?, ?, ?, ?)", "tiib",
                                 code, (int64_t)part, (int64_t)number,
                                 g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)),
                     error);
}

bool tournament_rows_keep_entrants(Store *store, const char *code, int count, GError **error) {
    Query *query = store_query(
        store, "DELETE FROM tournament_parts WHERE code = ? AND part = ? AND number >= ?", "tii",
        code, (int64_t)TOURNAMENT_PART_ENTRANT, (int64_t)count);
    return store_run(store, query, error);
}

static void *unpack_column(Query *query, int column, const ProtobufCMessageDescriptor *type,
                           Scratch *scratch) {
    const void *bytes = sqlite3_column_blob(query, column);
    return scratch_unpack(scratch, type, bytes, (size_t)sqlite3_column_bytes(query, column),
                          SIZE_MAX);
}

bool tournament_rows_read_parts(Store *store, Scratch *scratch, TournamentPartHandler *handler,
                                void *context, GError **error) {
    static const ProtobufCMessageDescriptor *const types[] = {&parlor__saved_tournament__descriptor,
                                                              &parlor__saved_entrant__descriptor,
                                                              &parlor__saved_pairing__descriptor};
    g_autoptr(Query) query = store_query(
        store, "SELECT code, part, saved FROM tournament_parts ORDER BY code, part, number", "");
    while (store_next_row(store, query, error)) {
        scratch_reset(scratch);
        const char *code = (const char *)sqlite3_column_text(query, 0);
        unsigned part = (unsigned)sqlite3_column_int(query, 1);
        const void *saved =
            part < G_N_ELEMENTS(types) ? unpack_column(query, 2, types[part], scratch) : NULL;
        if (!code || !saved || !handler(context, code, part, saved))
            return store_report_damage(store, unreadable, error);
    }
    return !*error;
}

// A store in memory keeps only the latest, and no history.
static bool forget_old(Store *store, GError **error) {
    Query *query = store_query(store, "DELETE FROM tournaments WHERE id <= last_insert_rowid() - ?",
                               "i", (int64_t)LISTED_TOURNAMENTS);
    return store_run(store, query, error);
}

bool tournament_rows_write_finished(Store *store, const Parlor__Tournament *summary,
                                    const Parlor__Tournament *whole, const GArray *players,
                                    GError **error) {
    g_autoptr(GBytes) short_bytes = message_pack(&summary->base);
    g_autoptr(GBytes) bytes = message_pack(&whole->base);
    Query *query = store_query(store, "INSERT INTO tournaments VALUES (NULL, ?, ?, ?, ?, ?)",
                               "tiibb", whole->tournament, (int64_t)whole->ended,
                               (int64_t)(whole->unlisted || players->len == 0),
                               g_bytes_get_data(short_bytes, NULL), g_bytes_get_size(short_bytes),
                               g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    bool written = store_run(store, query, error);
    if (!store_keeps_matches(store))
        return written && forget_old(store, error);
    for (guint index = 0; written && index < players->len; index++) {
        query = store_query(
            store, "INSERT OR IGNORE INTO tournament_players VALUES (?, last_insert_rowid())", "b",
            &g_array_index(players, Identity, index), sizeof(Identity));
        written = store_run(store, query, error);
    }
    return written && store_run(store,
                                store_query(store, "DELETE FROM tournament_parts WHERE code = ?",
                                            "t", whole->tournament),
                                error);
}

bool tournament_rows_have(Store *store, const char *code) {
    g_autoptr(Query) query =
        store_query(store, "SELECT 1 FROM tournaments WHERE code = ?", "t", code);
    return store_next_row(store, query, NULL);
}

static Parlor__Tournament *read_next(Store *store, Query *query, Scratch *scratch, GError **error) {
    if (!store_next_row(store, query, error))
        return NULL;
    Parlor__Tournament *found = unpack_column(query, 0, &parlor__tournament__descriptor, scratch);
    if (!found)
        store_report_damage(store, unreadable, error);
    return found;
}

Parlor__Tournament *tournament_rows_read_finished(Store *store, const char *code, Scratch *scratch,
                                                  GError **error) {
    g_autoptr(Query) query =
        store_query(store, "SELECT whole FROM tournaments WHERE code = ?", "t", code);
    return read_next(store, query, scratch, error);
}

static bool add_to_list(Store *store, Query *query, Scratch *scratch, Parlor__Tournaments *list,
                        GError **error) {
    while (list->n_tournaments < LISTED_TOURNAMENTS &&
           (list->tournaments[list->n_tournaments] = read_next(store, query, scratch, error)))
        list->n_tournaments++;
    return !*error;
}

bool tournament_rows_list_of_player(Store *store, const Identity *player, bool with_unlisted,
                                    Scratch *scratch, Parlor__Tournaments *list, GError **error) {
    g_autoptr(Query) query =
        store_query(store,
                    "SELECT summary FROM tournament_players JOIN tournaments ON id = tournament"
                    " WHERE identity = ? AND unlisted <= ? ORDER BY tournament DESC",
                    "bi", player, sizeof *player, (int64_t)with_unlisted);
    return add_to_list(store, query, scratch, list, error);
}

bool tournament_rows_list_since(Store *store, int64_t unix_seconds, Scratch *scratch,
                                Parlor__Tournaments *list, GError **error) {
    g_autoptr(Query) query = store_query(store,
                                         "SELECT summary FROM tournaments WHERE unlisted = 0"
                                         " AND ended >= ? ORDER BY ended DESC, id DESC",
                                         "i", unix_seconds);
    return add_to_list(store, query, scratch, list, error);
}
