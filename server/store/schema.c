#include "server/store/schema.h"

#include <stddef.h>

const char *const schema_migrations[] = {
    "CREATE TABLE server (id BLOB NOT NULL);"
    "INSERT INTO server VALUES (randomblob(16));"

    // `key` is the form in which names are compared.
    "CREATE TABLE accounts (key TEXT PRIMARY KEY, name TEXT NOT NULL, public_key BLOB NOT NULL)"
    "  WITHOUT ROWID;"
    "CREATE TABLE ratings (game TEXT, key TEXT, rating REAL NOT NULL, matches INTEGER NOT NULL,"
    "  bot INTEGER NOT NULL, PRIMARY KEY (game, key)) WITHOUT ROWID;"
    "CREATE INDEX ratings_in_order ON ratings (game, rating DESC);"

    // Unfinished matches, as JournalPage messages.
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, page BLOB NOT NULL);"

    // Finished matches, as PastMatch and SavedMatch messages, and who sat in them.
    "CREATE TABLE matches (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE,"
    "  summary BLOB NOT NULL, saved BLOB NOT NULL);"
    "CREATE TABLE sittings (identity BLOB, match INTEGER, unlisted INTEGER NOT NULL,"
    "  PRIMARY KEY (identity, match)) WITHOUT ROWID;",

    NULL,
};

const char schema_probe[] =
    "SELECT 1 FROM server, accounts, ratings, journal, matches, sittings LIMIT 0";
