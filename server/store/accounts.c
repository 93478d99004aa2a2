#include "server/store/accounts.h"

#include <string.h>

#include "common/base/text.h"

bool accounts_find(Store *store, const char *name, StoredAccount *account, GError **error) {
    g_autofree char *key = text_name_key(name);
    g_autoptr(Query) query =
        store_query(store, "SELECT name, public_key FROM accounts WHERE key = ?", "t", key);
    if (!store_next_row(store, query, error))
        return false;
    if (sqlite3_column_bytes(query, 1) != PUBLIC_KEY_BYTES)
        return store_report_damage(store, "an account's key is cut short", error);
    g_strlcpy(account->name, (const char *)sqlite3_column_text(query, 0), sizeof account->name);
    memcpy(account->public_key, sqlite3_column_blob(query, 1), PUBLIC_KEY_BYTES);
    return true;
}

bool accounts_add(Store *store, const StoredAccount *account, const Identity *guest,
                  GError **error) {
    g_autofree char *key = text_name_key(account->name);
    Identity identity = identity_of(key, NULL, 0);
    return store_run(store,
                     store_query(store, "INSERT INTO accounts VALUES (?, ?, ?, NULL)", "ttb", key,
                                 account->name, account->public_key, sizeof account->public_key),
                     error) &&
           store_run(store,
                     store_query(store, "UPDATE sittings SET identity = ? WHERE identity = ?", "bb",
                                 &identity, sizeof(Identity), guest, sizeof(Identity)),
                     error);
}
