#include "bot/arena/league/store/drafts.h"

#include "bot/arena/league/core/limits.h"
#include "bot/arena/league/core/refusal.h"
#include "bot/arena/league/core/upload.h"

// All zeros if there is none.
typedef struct {
    int64_t revision, at;
    GBytes *files;
} Draft;

static void draft_clear(Draft *draft) {
    g_bytes_unref(draft->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

static bool load(Store *store, const Member *member, int64_t revision, Draft *draft,
                 GError **error) {
    g_autoptr(Query) row = store_query(store,
                                       "SELECT revision, at, files FROM drafts WHERE member = ?1"
                                       " AND ?2 IN (0, revision) ORDER BY revision DESC LIMIT 1",
                                       "ii", member->id, revision);
    GError *failure = NULL;
    if (store_next_row(store, row, &failure))
        *draft = (Draft){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                         league_store_bytes(row, 2)};
    return league_store_rows_ended(failure, error);
}

static json_t *list_kept(Store *store, const Member *member, GError **error) {
    g_autoptr(Query) row = store_query(
        store,
        "SELECT revision, at FROM drafts WHERE member = ? ORDER BY revision DESC LIMIT -1 OFFSET 1",
        "i", member->id);
    g_autoptr(json_t) kept = json_array();
    GError *failure = NULL;
    while (store_next_row(store, row, &failure))
        json_array_append_new(kept, json_pack("{sI sI}", "revision", sqlite3_column_int64(row, 0),
                                              "at", sqlite3_column_int64(row, 1)));
    return league_store_rows_ended(failure, error) ? g_steal_pointer(&kept) : NULL;
}

// Takes over the value.
static json_t *describe(Store *store, const Member *member, const Draft *draft, const char *key,
                        json_t *value, GError **error) {
    return json_pack("{sI so so so}", "revision", (json_int_t)draft->revision, "at",
                     json_integer_or_null(draft->at), key, value, "kept",
                     list_kept(store, member, error));
}

json_t *drafts_read(Store *store, const Member *member, int64_t revision, GError **error) {
    g_auto(Draft) draft = {0};
    if (!load(store, member, revision, &draft, error))
        return NULL;
    if (revision && !draft.files) {
        refusal_set(error, REFUSAL_NOT_FOUND, "There is no such draft.");
        return NULL;
    }
    g_autoptr(GPtrArray) files = draft.files ? upload_from_packed(draft.files) : NULL;
    return describe(store, member, &draft, "files", files ? upload_to_json(files) : json_null(),
                    error);
}

static bool check_room(Store *store, const Member *member, GError **error) {
    g_autoptr(json_t) kept = list_kept(store, member, error);
    return kept &&
           (json_array_size(kept) < MAX_KEPT_DRAFTS ||
            refusal_set(error, REFUSAL_TOO_MANY_DRAFTS,
                        "%d earlier drafts are set aside, and there is no room for another. "
                        "Discard one.",
                        MAX_KEPT_DRAFTS));
}

json_t *drafts_save(Store *store, const Member *member, const DraftSave *save, GError **error) {
    g_auto(Draft) last = {0};
    if (!load(store, member, 0, &last, error))
        return NULL;
    if (last.files && g_bytes_equal(last.files, save->files))
        return describe(store, member, &last, "set_aside", json_null(), error);
    bool sets_aside = last.files && (save->keeps_last || save->base != last.revision);
    if (sets_aside && !check_room(store, member, error))
        return NULL;
    Draft next = {last.revision + 1, league_now(), NULL};
    gsize size;
    const void *bytes = g_bytes_get_data(save->files, &size);
    const char *sql = sets_aside || !last.files
                          ? "INSERT INTO drafts VALUES (?1, ?2, ?3, ?4)"
                          : "UPDATE drafts SET revision = ?2, at = ?3, files = ?4"
                            " WHERE member = ?1 AND revision = ?2 - 1";
    Query *write = store_query(store, sql, "iiib", member->id, next.revision, next.at,
                               size ? bytes : "", size);
    return store_run(store, write, error)
               ? describe(store, member, &next, "set_aside",
                          json_integer_or_null(sets_aside ? last.revision : 0), error)
               : NULL;
}

json_t *drafts_discard(Store *store, const Member *member, int64_t revision, GError **error) {
    Query *removal = store_query(store,
                                 "DELETE FROM drafts WHERE member = ?1 AND revision = ?2 AND"
                                 " revision < (SELECT max(revision) FROM drafts WHERE member = ?1)",
                                 "ii", member->id, revision);
    return store_run(store, removal, error)
               ? json_pack("{so}", "kept", list_kept(store, member, error))
               : NULL;
}
