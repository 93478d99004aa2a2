#include "server/store/boot_mark.h"

// If Linux does not tell it, every start counts as a new boot.
static char *read_boot_id(void) {
    char *id = NULL;
    return g_file_get_contents("/proc/sys/kernel/random/boot_id", &id, NULL, NULL)
               ? id
               : g_uuid_string_random();
}

bool boot_mark_is_foreign(Store *store, GError **error) {
    g_autofree char *id = read_boot_id();
    g_autoptr(Query) query = store_query(store, "SELECT 1 FROM server WHERE boot_id != ?", "t", id);
    return store_next_row(store, query, error);
}

bool boot_mark_set(Store *store, GError **error) {
    g_autofree char *id = read_boot_id();
    return store_run(store, store_query(store, "UPDATE server SET boot_id = ?", "t", id), error);
}

bool boot_mark_clear(Store *store, GError **error) {
    return store_run(store, store_query(store, "UPDATE server SET boot_id = NULL", ""), error);
}

int boot_mark_copy(sqlite3 *copy) {
    // A store of 1.0.0 has no mark.
    if (sqlite3_table_column_metadata(copy, "main", "server", "boot_id", NULL, NULL, NULL, NULL,
                                      NULL) != SQLITE_OK)
        return SQLITE_OK;
    return sqlite3_exec(copy, "UPDATE server SET boot_id = 'a copy'", NULL, NULL, NULL);
}
