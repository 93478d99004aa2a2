// A class list, from a CSV file: each student's ids, and the name to show.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    MAX_ROSTER_BYTES = 4 * 1024 * 1024,
    MAX_ROSTER_ROWS = 10000,
};

// Plain text.
typedef struct {
    char *name;       // never empty: it is the id if the file has no other
    char *shown_name; // the nickname, or else the name
    GStrv ids; // from every column of ids, in the file's order, then the e-mail; there may be none
} RosterRow;

// An array of RosterRow, which the caller unrefs. The error names the file.
GPtrArray *roster_read(const char *file_name, const char *bytes, size_t size, GError **error);
GPtrArray *roster_load(const char *path, GError **error);
// The file as UTF-8, for roster_read. The caller frees it.
char *roster_load_text(const char *path, GError **error);

// The form in which ids are compared, as spreadsheets turn 007 into 7. The caller frees it.
char *roster_id_key(const char *id);
