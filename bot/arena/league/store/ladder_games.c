#include "bot/arena/league/store/ladder_games.h"

#include "bot/arena/league/core/refusal.h"

static bool load_map(Store *store, int64_t contender, const ContestMap *map, int deals,
                     LadderResult *first, size_t stride, GError **error) {
    g_autoptr(Query) row = store_query(
        store,
        "SELECT deal, rival, score, rival_score, ceiling, errors, rank, rival_rank, fault"
        " FROM results WHERE contender = ? AND map = ? AND deal >= 0 AND deal < ?",
        "ibi", contender, &map->identity, sizeof map->identity, (int64_t)deals);
    GError *failure = NULL;
    while (store_next_row(store, row, &failure))
        first[(size_t)sqlite3_column_int(row, 0) * stride] =
            (LadderResult){.rival = sqlite3_column_int64(row, 1),
                           .score = sqlite3_column_double(row, 2),
                           .rival_score = sqlite3_column_double(row, 3),
                           .ceiling = sqlite3_column_double(row, 4),
                           .errors = sqlite3_column_int(row, 5),
                           .rank = (uint8_t)sqlite3_column_int(row, 6),
                           .rival_rank = (uint8_t)sqlite3_column_int(row, 7),
                           .fault = (uint8_t)sqlite3_column_int(row, 8)};
    return league_store_rows_ended(failure, error);
}

bool ladder_games_load(Store *store, int64_t contender, const Contest *maps, int deals,
                       LadderResult *results, GError **error) {
    for (int map = 0; map < (int)maps->maps->len; map++)
        if (!load_map(store, contender, contest_map(maps, map), deals, results + map,
                      maps->maps->len, error))
            return false;
    return true;
}

bool ladder_games_save(Store *store, int64_t contender, const ContestMap *map, int deal,
                       const LadderResult *result, GError **error) {
    return store_run(store,
                     store_query(store,
                                 "REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                 "ibiidiiiddi", contender, &map->identity, sizeof map->identity,
                                 (int64_t)deal, result->rival, result->score, (int64_t)result->rank,
                                 (int64_t)result->fault, (int64_t)result->errors, result->ceiling,
                                 result->rival_score, (int64_t)result->rival_rank),
                     error);
}

// An outcome's texts may quote a rival's log, which must go when the rival is removed.
static GBytes *pack_without_texts(const Record *record) {
    Record bare = *record;
    Parlor__Outcome outcomes[MAX_SEATS], *list[MAX_SEATS];
    for (size_t seat = 0; seat < record->n_outcomes; seat++) {
        outcomes[seat] = *record->outcomes[seat];
        outcomes[seat].detail = "";
        outcomes[seat].errors = NULL;
        list[seat] = &outcomes[seat];
    }
    bare.outcomes = list;
    return record_pack(&bare);
}

bool ladder_games_keep(Store *store, int64_t version, const json_t *summary, const json_t *game,
                       const Record *record, GError **error) {
    g_autofree char *summary_text = json_compact(summary), *game_text = json_compact(game);
    g_autoptr(GBytes) packed = pack_without_texts(record);
    return store_run(store,
                     store_query(store, "INSERT INTO kept_games VALUES (NULL, ?, ?, ?, ?)", "ittb",
                                 version, summary_text, game_text, g_bytes_get_data(packed, NULL),
                                 g_bytes_get_size(packed)),
                     error);
}

json_t *ladder_games_list_kept(Store *store, int64_t version, GError **error) {
    g_autoptr(Query) row =
        store_query(store, "SELECT id, summary_json FROM kept_games WHERE version = ? ORDER BY id",
                    "i", version);
    g_autoptr(json_t) list = json_array();
    GError *failure = NULL;
    while (store_next_row(store, row, &failure)) {
        json_t *summary = league_store_json(row, 1);
        json_object_set_new(summary, "id", json_integer(sqlite3_column_int64(row, 0)));
        json_array_append_new(list, summary);
    }
    return league_store_rows_ended(failure, error) ? g_steal_pointer(&list) : NULL;
}

json_t *ladder_games_read_kept(Store *store, const Member *member, int64_t id, Record **record,
                               GError **error) {
    g_autoptr(Query) row = store_query(
        store,
        "SELECT game_json, record FROM kept_games JOIN versions ON versions.id = version"
        " WHERE kept_games.id = ? AND member = ?",
        "ii", id, member->id);
    GError *failure = NULL;
    if (!store_next_row(store, row, &failure)) {
        if (league_store_rows_ended(failure, error))
            refusal_set(error, REFUSAL_NOT_FOUND, "There is no such game.");
        return NULL;
    }
    const void *bytes = sqlite3_column_blob(row, 1);
    *record = record_unpack(bytes, (size_t)sqlite3_column_bytes(row, 1), error);
    return *record ? league_store_json(row, 0) : NULL;
}

bool ladder_games_forget_kept(Store *store, GError **error) {
    return store_run(store, store_query(store, "DELETE FROM kept_games", ""), error);
}
