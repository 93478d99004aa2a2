#include "server/store/accounts.h"

#include <string.h>

#include "common/base/text.h"

bool accounts_find(Store *store, const char *name, StoredAccount *account, GError **error) {
    g_autofree char *key = text_name_key(name);
    g_autoptr(Query) query = store_query(
        store, "SELECT name, public_key, identity FROM accounts WHERE key = ?", "t", key);
    if (!store_next_row(store, query, error))
        return false;
    if (sqlite3_column_bytes(query, 1) != PUBLIC_KEY_BYTES)
        return store_report_damage(store, "an account's key is cut short", error);
    g_strlcpy(account->name, (const char *)sqlite3_column_text(query, 0), sizeof account->name);
    memcpy(account->public_key, sqlite3_column_blob(query, 1), PUBLIC_KEY_BYTES);
    if (sqlite3_column_bytes(query, 2) == sizeof(Identity))
        memcpy(&account->identity, sqlite3_column_blob(query, 2), sizeof(Identity));
    else
        account->identity = identity_of(key, NULL, 0);
    return true;
}

bool accounts_add(Store *store, const StoredAccount *account, const Identity *guest,
                  GError **error) {
    g_autofree char *key = text_name_key(account->name);
    return store_run(store,
                     store_query(store, "INSERT INTO accounts VALUES (?, ?, ?, ?)", "ttbb", key,
                                 account->name, account->public_key, sizeof account->public_key,
                                 &account->identity, sizeof(Identity)),
                     error) &&
           store_run(store,
                     store_query(store, "UPDATE sittings SET identity = ? WHERE identity = ?", "bb",
                                 &account->identity, sizeof(Identity), guest, sizeof(Identity)),
                     error) &&
           store_run(
               store,
               store_query(store, "UPDATE tournament_players SET identity = ? WHERE identity = ?",
                           "bb", &account->identity, sizeof(Identity), guest, sizeof(Identity)),
               error);
}

bool accounts_set_key(Store *store, const StoredAccount *account, GError **error) {
    g_autofree char *key = text_name_key(account->name);
    Query *query = store_query(store, "UPDATE accounts SET public_key = ? WHERE key = ?", "bt",
                               account->public_key, sizeof account->public_key, key);
    return store_run(store, query, error);
}

bool accounts_remove(Store *store, const StoredAccount *account, GError **error) {
    static const char *const deletions[] = {"DELETE FROM accounts WHERE key = ?",
                                            "DELETE FROM ratings WHERE key = ?",
                                            "DELETE FROM meetings WHERE ? IN (one, other)"};
    g_autofree char *key = text_name_key(account->name);
    for (size_t i = 0; i < G_N_ELEMENTS(deletions); i++)
        if (!store_run(store, store_query(store, deletions[i], "t", key), error))
            return false;
    Query *query = store_query(store, "DELETE FROM sittings WHERE identity = ?", "b",
                               &account->identity, sizeof(Identity));
    return store_run(store, query, error) &&
           store_run(store,
                     store_query(store, "DELETE FROM tournament_players WHERE identity = ?", "b",
                                 &account->identity, sizeof(Identity)),
                     error);
}
