// A server's or a league's SQLite file: opening it safely, its schema, and running statements on
// it.
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Store Store;

typedef struct {
    int application_id; // tells its files from all others
    // Entry n takes a store from version n to n + 1, and the list ends with NULL. A released entry
    // is never changed: a change of schema is a new entry. The first makes the table `server`,
    // whose one row has a random `id`.
    const char *const *migrations;
    const char *probe; // a statement that fails unless every table is there
    bool erases;       // it writes zeros over what is deleted, which takes time
    // Closing takes the file out of the log's mode. One that is found in that mode was killed or
    // copied while in use: it must have its log, and is checked whatever its size.
    bool suspects_copies;
} StoreSchema;

// Makes the file if there is none. With no path, accounts and ratings last until the store is
// closed, and matches are not kept. One server at a time can have a file open.
Store *store_open(const char *path, const StoreSchema *schema, GError **error);
// Commits all that was written since the opening, migrations too. Until then, closing leaves an
// existing store exactly as it was found.
bool store_accept(Store *store, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

// Whether an error of store_open means that another server has the file.
bool store_error_is_busy(const GError *error);
bool store_keeps_matches(const Store *store);
// NULL for a store in memory.
const char *store_path(const Store *store);
sqlite3 *store_database(const Store *store);
const uint8_t *store_server_id(const Store *store);
// Sets an error that names the file and says that it is damaged. Returns false.
bool store_report_damage(const Store *store, const char *what, GError **error);

// A prepared statement, which the store keeps; g_autoptr only resets it.
typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_reset)

// `sql` must be a literal. Each letter of `types` binds an argument, which must outlive the query:
// t a text, i an int64_t, d a double, b a pointer and a size_t.
Query *store_query(Store *store, const char *sql, const char *types, ...);
// True for a row; false at the end, or with the error set.
bool store_next_row(Store *store, Query *query, GError **error);
// Runs a query that has no rows to its end.
bool store_run(Store *store, Query *query, GError **error);

bool store_begin(Store *store, GError **error);
// Commits if `keep`; otherwise, or if that fails, rolls back and returns false.
bool store_end(Store *store, bool keep, GError **error);

// Returns once all that is committed is on the disk. Any thread may call it, beside other work.
bool store_sync(const Store *store, GError **error);
// The same by writing it all again. After a failed sync nothing less will do, as Linux then takes
// the lost pages for written.
bool store_checkpoint(Store *store, GError **error);
