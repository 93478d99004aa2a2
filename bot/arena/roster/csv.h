// Tables as spreadsheets save and open them.
#pragma once

#include <glib.h>

// The rows of UTF-8 text, each a GStrv of trimmed cells; an empty row has none. The separator is
// the comma, semicolon or tab. The error is "LINE: cause". The caller unrefs the array.
GPtrArray *csv_read(const char *text, GError **error);

// Appends a quoted cell that no spreadsheet takes for a formula. NULL is empty.
void csv_append_text(GString *csv, const char *text);
// Appends a comma, and then the number unless it is NAN.
void csv_append_number(GString *csv, const char *format, double value);
