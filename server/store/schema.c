#include "server/store/schema.h"

#include <stddef.h>

static const char *const migrations[] = {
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

    // Version 2. An account from version 1 has no identity here: its name's hash serves.
    "ALTER TABLE accounts ADD COLUMN identity BLOB;"
    "DELETE FROM ratings WHERE key NOT IN (SELECT key FROM accounts);"
    // See boot_mark.h.
    "ALTER TABLE server ADD COLUMN boot_id TEXT;"
    // How often two accounts have met in rated matches, as of a Unix time; `one` < `other`.
    "CREATE TABLE meetings (one TEXT, other TEXT, game TEXT, count REAL NOT NULL,"
    "  at INTEGER NOT NULL, PRIMARY KEY (one, other, game)) WITHOUT ROWID;"

    // See tournaments/tournament_rows.h. `summary` and `whole` are Tournament messages.
    "CREATE TABLE tournament_parts (code TEXT, part INTEGER, number INTEGER, saved BLOB,"
    "  PRIMARY KEY (code, part, number)) WITHOUT ROWID;"
    "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE,"
    "  ended INTEGER NOT NULL, unlisted INTEGER NOT NULL, summary BLOB NOT NULL,"
    "  whole BLOB NOT NULL);"
    "CREATE INDEX tournaments_by_end ON tournaments (unlisted, ended);"
    "CREATE TABLE tournament_players (identity BLOB, tournament INTEGER,"
    "  PRIMARY KEY (identity, tournament)) WITHOUT ROWID;"

    // The server's key and certificate are one row, made when they are first needed.
    "CREATE TABLE tls_key (pem TEXT NOT NULL);",

    NULL,
};

static const char probe[] = "SELECT 1 FROM server, accounts, ratings, journal, matches, sittings, "
                            "meetings, tournament_parts, tournaments, tournament_players, "
                            "tls_key LIMIT 0";

const StoreSchema server_schema = {.application_id = 0x50726c72, // "Prlr"
                                   .migrations = migrations,
                                   .probe = probe};
