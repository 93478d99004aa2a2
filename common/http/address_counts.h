// Counts by address, in a table that holds only those above zero.
#pragma once

#include <glib.h>

static inline GHashTable *address_counts_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static inline int address_counts_get(GHashTable *counts, const char *address) {
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, address));
}

static inline void address_counts_add(GHashTable *counts, const char *address, int change) {
    int count = address_counts_get(counts, address) + change;
    if (count > 0)
        g_hash_table_insert(counts, g_strdup(address), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(counts, address);
}
