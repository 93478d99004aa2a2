// The limits that `--limit KEY=VALUE` changes. One table gives their defaults, ranges and help.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

// Describes one int in the program's own struct of limits.
typedef struct {
    const char *key; // NULL ends a table
    size_t offset;
    int standard, min, max;
    const char *help;
    bool lifted_by_trust; // it is at its maximum where all clients are the user's own programs
} LimitEntry;

// The first two members of an entry.
#define LIMIT_FIELD(Struct, field) #field, offsetof(Struct, field)

enum {
    LIMIT_UNLIMITED = G_MAXINT / 4 // leaves room for small multiples
};

void limit_table_set_defaults(const LimitEntry *table, void *limits, bool trusting);
// Takes a NULL-terminated list of KEY=VALUE, or NULL.
bool limit_table_parse(const LimitEntry *table, void *limits, char *const *arguments,
                       GError **error);
// A line for each limit, for --help. The caller frees it.
char *limit_table_describe(const LimitEntry *table);
