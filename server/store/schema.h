// The store's tables.
#pragma once

// Entry n takes a store from version n to n + 1, and the list ends with NULL. A released entry is
// never changed: a change of schema is a new entry.
extern const char *const schema_migrations[];

// A statement that fails unless every table is there.
extern const char schema_probe[];
