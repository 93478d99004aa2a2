// Counts by address, in a table that holds only those above zero.
#pragma once

#include <glib.h>

static inline GHashTable *tally_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static inline int tally_get(GHashTable *tally, const char *address) {
    return GPOINTER_TO_INT(g_hash_table_lookup(tally, address));
}

static inline void tally_add(GHashTable *tally, const char *address, int change) {
    int count = tally_get(tally, address) + change;
    if (count > 0)
        g_hash_table_insert(tally, g_strdup(address), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(tally, address);
}
