#include "server/store/tls_key.h"

static char *read_pem(Store *store, GError **error) {
    g_autoptr(Query) query = store_query(store, "SELECT pem FROM tls_key", "");
    return store_next_row(store, query, error)
               ? g_strdup((const char *)sqlite3_column_text(query, 0))
               : NULL;
}

static char *add_pem(Store *store, GError **error) {
    g_autofree char *pem = tls_identity_make_pem();
    return store_run(store, store_query(store, "INSERT INTO tls_key VALUES (?)", "t", pem), error)
               ? g_steal_pointer(&pem)
               : NULL;
}

TlsIdentity *tls_key_load(Store *store, GError **error) {
    g_autofree char *pem = read_pem(store, error);
    if (*error || (!pem && !(pem = add_pem(store, error))))
        return NULL;
    TlsIdentity *identity = tls_identity_from_pem(pem, "", NULL);
    if (!identity)
        store_report_damage(store, "the server's key cannot be read", error);
    return identity;
}
