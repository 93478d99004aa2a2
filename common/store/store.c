#include "common/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/error.h"
#include "common/net/proof.h"

#define BUSY_TEXT "is in use by another server."
enum {
    // A larger store is checked only as it is read, so that starting stays quick.
    FULLY_CHECKED_BYTES = 4 * 1024 * 1024,
    BUSY_TIMEOUT_MS = 100,
    // In the header of an SQLite file.
    WRITE_VERSION_OFFSET = 18,
    WRITE_VERSION_WITH_LOG = 2,
};

static const char ways_of_writing[] =
    // A commit survives a killed process, and after store_sync a power cut too.
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
    // Play waits for the disk during a checkpoint, so they are rare: one for each 32 MB of log.
    "PRAGMA wal_autocheckpoint = 8192";

struct Store {
    const StoreSchema *schema;
    sqlite3 *database;
    char *path;   // NULL in memory
    int log_file; // the write-ahead log, once the store is accepted; else -1
    bool is_suspect, is_in_log_mode;
    GHashTable *queries;
    uint8_t server_id[SERVER_ID_BYTES];
};

bool store_report_damage(const Store *store, const char *what, GError **error) {
    const char *cause = store->is_suspect ? " A copy that is made while it is in use can catch it "
                                            "out of step with its -wal file. Start from a backup."
                                          : "";
    return error_failure(error, "The store %s is damaged: %s.%s", store->path, what, cause);
}

static bool report(const Store *store, GError **error) {
    int code = sqlite3_errcode(store->database);
    const char *cause = sqlite3_errmsg(store->database);
    if (code == SQLITE_BUSY)
        return error_failure(error, "The store %s " BUSY_TEXT, store->path);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return store_report_damage(store, cause, error);
    return error_failure(error, "The store %s cannot be used: %s.", store->path, cause);
}

bool store_error_is_busy(const GError *error) {
    return g_str_has_suffix(error->message, BUSY_TEXT);
}

Query *store_query(Store *store, const char *sql, const char *types, ...) {
    Query *query = g_hash_table_lookup(store->queries, sql);
    if (!query && sqlite3_prepare_v2(store->database, sql, -1, &query, NULL) != SQLITE_OK)
        return NULL;
    g_hash_table_insert(store->queries, (void *)sql, query);
    va_list values;
    va_start(values, types);
    for (int place = 1; *types; place++, types++) {
        if (*types == 't') {
            sqlite3_bind_text(query, place, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else if (*types == 'i') {
            sqlite3_bind_int64(query, place, va_arg(values, int64_t));
        } else if (*types == 'd') {
            sqlite3_bind_double(query, place, va_arg(values, double));
        } else {
            const void *bytes = va_arg(values, const void *);
            sqlite3_bind_blob64(query, place, bytes, va_arg(values, size_t), SQLITE_STATIC);
        }
    }
    va_end(values);
    return query;
}

bool store_next_row(Store *store, Query *query, GError **error) {
    int status = query ? sqlite3_step(query) : SQLITE_ERROR;
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        report(store, error);
    return status == SQLITE_ROW;
}

bool store_run(Store *store, Query *query, GError **error) {
    bool done = (query && sqlite3_step(query) == SQLITE_DONE) || report(store, error);
    sqlite3_reset(query);
    return done;
}

bool store_begin(Store *store, GError **error) {
    return store_run(store, store_query(store, "BEGIN", ""), error);
}

bool store_end(Store *store, bool keep, GError **error) {
    if (keep && store_run(store, store_query(store, "COMMIT", ""), error))
        return true;
    if (!sqlite3_get_autocommit(store->database))
        store_run(store, store_query(store, "ROLLBACK", ""), NULL);
    return false;
}

static bool run_script(Store *store, const char *sql, GError **error) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           report(store, error);
}

static bool read_version(Store *store, int *version, GError **error) {
    g_autoptr(Query) query =
        store_query(store,
                    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                    " FROM pragma_application_id, pragma_user_version",
                    "");
    if (!store_next_row(store, query, error))
        return false;
    *version = sqlite3_column_int(query, 1);
    bool is_new = *version == 0 && sqlite3_column_int(query, 2) == 0;
    int known = (int)g_strv_length((char **)store->schema->migrations);
    if (!is_new && (sqlite3_column_int(query, 0) != store->schema->application_id || *version < 1))
        return error_failure(error, "%s is a database, but not a Parlor store.", store->path);
    return *version <= known ||
           error_failure(error,
                         "The store %s is from a newer Parlor: it has version %d, and this server "
                         "knows up to %d.",
                         store->path, *version, known);
}

static off_t file_size(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 ? status.st_size : 0;
}

static bool check_pages(Store *store, GError **error) {
    if (!store->is_suspect && file_size(store->path) > FULLY_CHECKED_BYTES)
        return true;
    g_autoptr(Query) query = store_query(
        store, store->is_suspect ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)", "");
    if (!store_next_row(store, query, error))
        return false;
    return g_strcmp0((const char *)sqlite3_column_text(query, 0), "ok") == 0 ||
           store_report_damage(store, "it fails SQLite's check of its pages", error);
}

// The transaction stays open until the store is accepted.
static bool migrate(Store *store, int version, GError **error) {
    const StoreSchema *schema = store->schema;
    const char *erasing =
        schema->erases ? "PRAGMA secure_delete = ON" : "PRAGMA secure_delete = OFF";
    store->is_in_log_mode = run_script(store, ways_of_writing, error);
    if (!store->is_in_log_mode || !run_script(store, erasing, error) || !store_begin(store, error))
        return false;
    for (; schema->migrations[version]; version++) {
        g_autofree char *script =
            g_strdup_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %d",
                            schema->migrations[version], schema->application_id, version + 1);
        if (!run_script(store, script, error))
            return false;
    }
    return run_script(store, schema->probe, error);
}

static bool read_server_id(Store *store, GError **error) {
    g_autoptr(Query) query = store_query(store, "SELECT id FROM server", "");
    if (!store_next_row(store, query, NULL) || sqlite3_column_bytes(query, 0) != SERVER_ID_BYTES)
        return store_report_damage(store, "the server's id is missing", error);
    memcpy(store->server_id, sqlite3_column_blob(query, 0), SERVER_ID_BYTES);
    return true;
}

// Made here, so that only its owner can read the seeds of unfinished matches.
static bool create_file(Store *store, GError **error) {
    const char *path = store->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return error_failure(error, "Cannot open the store %s: %s.", path, g_strerror(errno));
    uint8_t mode = 0;
    store->is_suspect = store->schema->suspects_copies &&
                        pread(file, &mode, 1, WRITE_VERSION_OFFSET) == 1 &&
                        mode == WRITE_VERSION_WITH_LOG;
    close(file);
    return true;
}

// Without its log a store would open as it was long ago, or as a new one.
static bool check_log(const Store *store, GError **error) {
    g_autofree char *file = store->is_suspect ? realpath(store->path, NULL) : NULL;
    g_autofree char *log_path = file ? g_strconcat(file, "-wal", NULL) : NULL;
    return !log_path || g_file_test(log_path, G_FILE_TEST_EXISTS) ||
           error_failure(error,
                         "%s is missing, and it holds the newest part of the store. Copy it too, "
                         "or start from a backup. To go on without that part, make an empty file "
                         "of that name.",
                         log_path);
}

static bool open_database(Store *store, GError **error) {
    g_autofree char *file = store->path ? g_canonicalize_filename(store->path, NULL) : NULL;
    if (sqlite3_open_v2(file ? file : ":memory:", &store->database,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        return report(store, error);
    // Closing would fold a killed server's last writes into a file that we may yet refuse.
    g_autofree char *log_path = file ? g_strconcat(file, "-wal", NULL) : NULL;
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, file_size(log_path) > 0,
                      NULL);
    sqlite3_busy_timeout(store->database, BUSY_TIMEOUT_MS);
    return run_script(store, "PRAGMA locking_mode = EXCLUSIVE", error);
}

Store *store_open(const char *path, const StoreSchema *schema, GError **error) {
    g_autoptr(Store) store = g_new0(Store, 1);
    store->schema = schema;
    store->path = g_strdup(path);
    store->log_file = -1;
    store->queries = g_hash_table_new(NULL, NULL);
    int version = 0;
    bool is_open = (!path || create_file(store, error)) && check_log(store, error) &&
                   open_database(store, error) && read_version(store, &version, error) &&
                   check_pages(store, error) && migrate(store, version, error) &&
                   read_server_id(store, error);
    return is_open ? g_steal_pointer(&store) : NULL;
}

bool store_accept(Store *store, GError **error) {
    if (!store_end(store, true, error))
        return false;
    store->is_suspect = false;
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    if (!store->path)
        return true;
    const char *log_path = sqlite3_filename_wal(sqlite3_db_filename(store->database, "main"));
    store->log_file = open(log_path, O_RDONLY | O_CLOEXEC);
    return store->log_file >= 0 ||
           error_failure(error, "Cannot open %s: %s.", log_path, g_strerror(errno));
}

// SQLite syncs the log's folder itself when it starts a log, and all else in a checkpoint.
bool store_sync(const Store *store, GError **error) {
    return !store->path || fdatasync(store->log_file) == 0 ||
           error_failure(error, "The store %s cannot be written to its disk: %s.", store->path,
                         g_strerror(errno));
}

bool store_checkpoint(Store *store, GError **error) {
    return sqlite3_wal_checkpoint_v2(store->database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL,
                                     NULL) == SQLITE_OK ||
           report(store, error);
}

static void finalize(void *sql G_GNUC_UNUSED, void *query, void *context G_GNUC_UNUSED) {
    sqlite3_finalize(query);
}

static void leave_log_mode(Store *store) {
    int keeps_log = 0;
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, -1, &keeps_log);
    store_end(store, false, NULL);
    // This way of leaving needs no room for a journal.
    if (!keeps_log && !run_script(store, "PRAGMA journal_mode = OFF", NULL))
        sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

void store_close(Store *store) {
    if (store->schema->suspects_copies && store->is_in_log_mode)
        leave_log_mode(store);
    g_hash_table_foreach(store->queries, finalize, NULL);
    g_hash_table_unref(store->queries);
    sqlite3_close(store->database);
    if (store->log_file >= 0)
        close(store->log_file);
    g_free(store->path);
    g_free(store);
}

bool store_keeps_matches(const Store *store) {
    return store->path;
}

const char *store_path(const Store *store) {
    return store->path;
}

sqlite3 *store_database(const Store *store) {
    return store->database;
}

const uint8_t *store_server_id(const Store *store) {
    return store->server_id;
}
