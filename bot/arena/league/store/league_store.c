#include "bot/arena/league/store/league_store.h"

#include "common/base/error.h"

// Times are milliseconds since 1970. Columns named *_json hold what the API answers with.
static const char *const migrations[] = {
    "CREATE TABLE server (id BLOB NOT NULL);"
    "INSERT INTO server VALUES (randomblob(16));"
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value_json TEXT NOT NULL);"

    "CREATE TABLE members (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, nickname TEXT,"
    "  token TEXT NOT NULL, roster_key TEXT, roster_id TEXT, extension INTEGER NOT NULL DEFAULT 0,"
    "  counts INTEGER NOT NULL DEFAULT 0, version_count INTEGER NOT NULL DEFAULT 0,"
    "  version_bytes INTEGER NOT NULL DEFAULT 0, last_try_json TEXT);"
    // The keys of removed students, whom the roster must not bring back.
    "CREATE TABLE struck_off (roster_key TEXT PRIMARY KEY) WITHOUT ROWID;"
    // A member's highest revision is the draft, and the others are set aside.
    "CREATE TABLE drafts (member INTEGER, revision INTEGER, at INTEGER NOT NULL,"
    "  files BLOB NOT NULL, PRIMARY KEY (member, revision));"

    "CREATE TABLE versions (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,"
    "  number INTEGER NOT NULL, at INTEGER NOT NULL, file TEXT NOT NULL,"
    "  remarks_json TEXT NOT NULL, verdict INTEGER, check_json TEXT, figure_json TEXT,"
    "  UNIQUE (member, number));"
    "CREATE TABLE version_files (version INTEGER PRIMARY KEY, files BLOB NOT NULL);"

    // A contender is a version that counts, or with a negative id a bot to beat. `map` is the
    // identity of a map and its settings.
    "CREATE TABLE results (contender INTEGER, map BLOB, deal INTEGER, rival INTEGER NOT NULL,"
    "  score REAL NOT NULL, rank INTEGER NOT NULL, fault INTEGER NOT NULL, errors INTEGER NOT NULL,"
    "  ceiling REAL NOT NULL, rival_score REAL NOT NULL, rival_rank INTEGER NOT NULL,"
    "  PRIMARY KEY (contender, map, deal)) WITHOUT ROWID;"
    "CREATE TABLE kept_games (id INTEGER PRIMARY KEY AUTOINCREMENT, version INTEGER NOT NULL,"
    "  summary_json TEXT NOT NULL, game_json TEXT NOT NULL, record BLOB NOT NULL);"
    "CREATE INDEX kept_games_by_version ON kept_games (version);",

    NULL,
};

static const StoreSchema schema = {
    .application_id = 0x50726c4c, // "PrlL"
    .migrations = migrations,
    .probe = "SELECT 1 FROM facts, members, struck_off, drafts, versions, version_files, results,"
             " kept_games LIMIT 0",
    .erases = true,
    .suspects_copies = true,
};

// The pages of a copy can each be sound, and yet be of different moments.
static bool check_versions(Store *store, GError **error) {
    g_autoptr(Query) row = store_query(
        store,
        "SELECT (SELECT total(version_count) FROM members) = (SELECT count(*) FROM versions)"
        " AND (SELECT max(id) FROM versions) IS (SELECT max(version) FROM version_files)",
        "");
    return store_next_row(store, row, error) &&
           (sqlite3_column_int(row, 0) ||
            store_report_damage(store, "its students and their versions do not agree", error));
}

Store *league_store_open(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, LEAGUE_STORE_FILE, NULL);
    g_autoptr(GError) why = NULL;
    g_autoptr(Store) store = store_open(path, &schema, &why);
    if (why && store_error_is_busy(why))
        error_failure(error, "Another league is running in %s.", folder);
    else if (why)
        g_propagate_error(error, g_steal_pointer(&why));
    return store && check_versions(store, error) ? g_steal_pointer(&store) : NULL;
}

bool league_store_read_fact(Store *store, const char *key, json_t **value, GError **error) {
    g_autoptr(Query) row =
        store_query(store, "SELECT value_json FROM facts WHERE key = ?", "t", key);
    GError *failure = NULL;
    *value = store_next_row(store, row, &failure) ? league_store_json(row, 0) : NULL;
    return league_store_rows_ended(failure, error) &&
           (!json_is_null(*value) || store_report_damage(store, "a fact is not JSON", error));
}

bool league_store_write_fact(Store *store, const char *key, const json_t *value, GError **error) {
    g_autofree char *text = json_compact(value);
    return store_run(store,
                     store_query(store,
                                 "INSERT INTO facts VALUES (?1, ?2) ON CONFLICT DO UPDATE"
                                 " SET value_json = ?2 WHERE value_json != ?2",
                                 "tt", key, text),
                     error);
}

char *league_store_text(Query *row, int column) {
    return g_strdup((const char *)sqlite3_column_text(row, column));
}

json_t *league_store_json(Query *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    json_t *json = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    return json ? json : json_null();
}

GBytes *league_store_bytes(Query *row, int column) {
    const void *bytes = sqlite3_column_blob(row, column);
    return g_bytes_new(bytes, (size_t)sqlite3_column_bytes(row, column));
}

bool league_store_rows_ended(GError *failure, GError **error) {
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}
