#include "bot/arena/roster/csv.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "common/base/error.h"

// The one that is on the most lines, outside quotes. A name may hold a comma, so that comes last.
static char find_separator(const char *text) {
    static const char separators[] = "\t;,";
    int lines[3] = {0}, best = 0;
    bool is_quoted = false, is_seen[3] = {false};
    for (; *text; text++) {
        const char *found = strchr(separators, *text);
        is_quoted ^= *text == '"';
        if (found && !is_quoted && !is_seen[found - separators]) {
            is_seen[found - separators] = true;
            lines[found - separators]++;
        } else if (strchr("\r\n", *text) && !is_quoted) {
            memset(is_seen, 0, sizeof is_seen);
        }
    }
    while (best < 2 && (lines[best] == 0 || 2 * lines[best] < MAX(lines[1], lines[2])))
        best++;
    return separators[best];
}

// Line breaks and no-break spaces in a cell become one space.
static char *tidy(const char *cell) {
    GString *text = g_string_new("");
    for (; *cell; cell = g_utf8_next_char(cell)) {
        gunichar character = g_utf8_get_char(cell);
        if (!g_unichar_isspace(character))
            g_string_append_unichar(text, character);
        else if (text->len > 0 && text->str[text->len - 1] != ' ')
            g_string_append_c(text, ' ');
    }
    return g_strchomp(g_string_free(text, false));
}

// Moves to what follows the cell. NULL if its quote is never closed.
static char *read_cell(const char **at, char separator) {
    g_autoptr(GString) cell = g_string_new("");
    const char *next = *at + strspn(*at, " ");
    if (*next == '"') {
        for (next++; *next != '"' || *++next == '"'; next++) {
            if (!*next)
                return NULL;
            g_string_append_c(cell, *next);
        }
    }
    for (; *next && *next != separator && *next != '\r' && *next != '\n'; next++)
        g_string_append_c(cell, *next);
    *at = next;
    return tidy(cell->str);
}

static GStrv read_row(const char **at, char separator) {
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    bool is_empty = true;
    for (;; ++*at) {
        g_autofree char *cell = read_cell(at, separator);
        if (!cell)
            return NULL;
        g_strv_builder_add(cells, cell);
        is_empty &= !*cell;
        if (**at != separator)
            break;
    }
    *at += g_str_has_prefix(*at, "\r\n") ? 2 : **at != '\0';
    return is_empty ? g_new0(char *, 1) : g_strv_builder_end(cells);
}

GPtrArray *csv_read(const char *text, GError **error) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    const char *at = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
    char separator = find_separator(at);
    while (*at) {
        GStrv row = read_row(&at, separator);
        if (!row) {
            error_usage(error, "%u: a quote is never closed", rows->len + 1);
            return NULL;
        }
        g_ptr_array_add(rows, row);
    }
    return g_steal_pointer(&rows);
}

// A spreadsheet takes a cell that starts with one of these for a formula, quoted or not. Where its
// separator is the semicolon, a cell also starts after each one.
void csv_append_text(GString *csv, const char *text) {
    g_string_append_c(csv, '"');
    bool starts_cell = true;
    for (; text && *text; text++) {
        if (starts_cell && strchr("=+-@", *text))
            g_string_append_c(csv, '\'');
        g_string_append_len(csv, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
        starts_cell = *text == ';' || (starts_cell && strchr(" \"", *text));
    }
    g_string_append_c(csv, '"');
}

void csv_append_number(GString *csv, const char *format, double value) {
    g_string_append_c(csv, ',');
    if (!isnan(value))
        g_string_append_printf(csv, format, value);
}
