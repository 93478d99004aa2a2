#include "bot/arena/league/store/versions.h"

#include "bot/arena/diagnosis/trial_result.h"
#include "bot/arena/league/core/refusal.h"

static bool make_count(Store *store, const Member *member, int64_t number, GError **error) {
    static const char *const forgetting[] = {
        "DELETE FROM results WHERE contender = (SELECT id FROM versions WHERE member = ? AND "
        "number = ?)",
        "DELETE FROM kept_games WHERE version = (SELECT id FROM versions WHERE member = ? AND "
        "number = ?)",
    };
    for (size_t step = 0; step < G_N_ELEMENTS(forgetting); step++)
        if (!store_run(
                store,
                store_query(store, forgetting[step], "ii", member->id, (int64_t)member->counts),
                error))
            return false;
    return store_run(
        store,
        store_query(store, "UPDATE members SET counts = ? WHERE id = ?", "ii", number, member->id),
        error);
}

static bool insert(Store *store, const Member *member, const NewVersion *version, GError **error) {
    int64_t number = member->version_count + 1;
    g_autofree char *remarks = json_compact(version->remarks);
    gsize size;
    const void *bytes = g_bytes_get_data(version->files, &size);
    return store_run(store,
                     store_query(store,
                                 "INSERT INTO versions (member, number, at, file, remarks_json)"
                                 " VALUES (?, ?, ?, ?, ?)",
                                 "iiitt", member->id, number, version->at, version->file, remarks),
                     error) &&
           store_run(store,
                     store_query(store, "INSERT INTO version_files VALUES (last_insert_rowid(), ?)",
                                 "b", bytes, size),
                     error) &&
           store_run(store,
                     store_query(store,
                                 "UPDATE members SET version_count = ?,"
                                 " version_bytes = version_bytes + ? WHERE id = ?",
                                 "iii", number, (int64_t)size, member->id),
                     error) &&
           make_count(store, member, number, error);
}

bool versions_add(Store *store, Member *member, const NewVersion *version, GError **error) {
    if (!store_begin(store, error) ||
        !store_end(store, insert(store, member, version, error), error))
        return false;
    member->counts = ++member->version_count;
    member->version_bytes += (int64_t)g_bytes_get_size(version->files);
    return true;
}

bool versions_choose(Store *store, Member *member, int64_t number, GError **error) {
    if (!versions_find(store, member, number, NULL, error))
        return false;
    if (number != member->counts &&
        (!store_begin(store, error) ||
         !store_end(store, make_count(store, member, number, error), error)))
        return false;
    member->counts = (int)number;
    return true;
}

int64_t versions_find(Store *store, const Member *member, int64_t number, int *verdict,
                      GError **error) {
    g_autoptr(Query) row = store_query(
        store, "SELECT id, ifnull(verdict, -1) FROM versions WHERE member = ? AND number = ?", "ii",
        member->id, number);
    GError *failure = NULL;
    if (!store_next_row(store, row, &failure)) {
        if (league_store_rows_ended(failure, error))
            refusal_set(error, REFUSAL_NOT_FOUND, "There is no such version.");
        return 0;
    }
    if (verdict)
        *verdict = sqlite3_column_int(row, 1);
    return sqlite3_column_int64(row, 0);
}

bool versions_find_fallback(Store *store, const Member *member, int64_t *number, GError **error) {
    g_autoptr(Query) row = store_query(
        store,
        "SELECT other.number FROM versions counting CROSS JOIN versions other USING (member)"
        " WHERE member = ?1 AND counting.number = ?2 AND counting.verdict = ?3"
        " AND other.verdict < ?3 ORDER BY other.number DESC LIMIT 1",
        "iii", member->id, (int64_t)member->counts, (int64_t)VERDICT_NOT_READY);
    GError *failure = NULL;
    *number = store_next_row(store, row, &failure) ? sqlite3_column_int64(row, 0) : 0;
    return league_store_rows_ended(failure, error);
}

GBytes *versions_files(Store *store, int64_t id, GError **error) {
    g_autoptr(Query) row =
        store_query(store, "SELECT files FROM version_files WHERE version = ?", "i", id);
    GError *failure = NULL;
    if (store_next_row(store, row, &failure))
        return league_store_bytes(row, 0);
    if (league_store_rows_ended(failure, error))
        store_report_damage(store, "a version's files are missing", error);
    return NULL;
}

json_t *versions_describe(Store *store, const Member *member, int64_t from, int64_t to,
                          GError **error) {
    g_autoptr(Query) row =
        store_query(store,
                    "SELECT number, at, file, remarks_json, check_json, figure_json FROM versions"
                    " WHERE member = ? AND number BETWEEN ? AND ? ORDER BY number",
                    "iii", member->id, from, to);
    g_autoptr(json_t) list = json_array();
    GError *failure = NULL;
    while (store_next_row(store, row, &failure))
        json_array_append_new(
            list, json_pack("{sI sI ss so so so}", "number", sqlite3_column_int64(row, 0), "at",
                            sqlite3_column_int64(row, 1), "file", sqlite3_column_text(row, 2),
                            "remarks", league_store_json(row, 3), "check",
                            league_store_json(row, 4), "figure", league_store_json(row, 5)));
    return league_store_rows_ended(failure, error) ? g_steal_pointer(&list) : NULL;
}

bool versions_set_check(Store *store, int64_t id, int verdict, const json_t *check,
                        GError **error) {
    g_autofree char *text = json_compact(check);
    return store_run(store,
                     store_query(store,
                                 "UPDATE versions SET verdict = ?, check_json = ? WHERE id = ?",
                                 "iti", (int64_t)verdict, text, id),
                     error);
}

bool versions_set_figure(Store *store, int64_t id, const json_t *figure, GError **error) {
    g_autofree char *text = json_compact(figure);
    return store_run(store,
                     store_query(store,
                                 "UPDATE versions SET figure_json = ?1"
                                 " WHERE id = ?2 AND figure_json IS NOT ?1",
                                 "ti", text, id),
                     error);
}
