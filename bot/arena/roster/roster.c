#include "bot/arena/roster/roster.h"

#include <string.h>

#include "bot/arena/roster/csv.h"
#include "common/base/error.h"
#include "common/base/file.h"
#include "common/base/text.h"

enum {
    MAX_TITLE_ROWS = 10,
    MAX_COLUMNS = 256, // further ones are not looked at
};

typedef enum {
    COLUMN_OTHER,
    COLUMN_NUMBER, // beside a column of ids, it only counts the rows
    COLUMN_ID,
    COLUMN_EMAIL,
    COLUMN_NAME,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_NICKNAME,
    COLUMN_STUDENT, // Canvas's heading for names, and other people's for ids
    COLUMN_KINDS,
} Column;

// In lower case, and with only their letters and digits.
static const char *const HEADINGS[COLUMN_KINDS] = {
    [COLUMN_NUMBER] = "^(number|nummer|nr|no)$",
    [COLUMN_ID] = ("^((sis|canvas|moodle|devilry|platform|integration)?(student|user|bruker|login|"
                   "participant|candidate|kandidat)?(id|idnumber|number|nummer|nr|no)|identifier|"
                   "identifikator|user|username|bruker|brukernavn|login|kandidat)$"),
    [COLUMN_EMAIL] = "^(e?mail|epost)(address|adresse)?$",
    [COLUMN_NAME] = "^(full|fullt|student|sortable|real)?(name|navn)$",
    [COLUMN_FIRST_NAME] = "^(firstname|givenname|fornavn)$",
    [COLUMN_LAST_NAME] = "^(lastname|surname|familyname|etternavn)$",
    [COLUMN_NICKNAME] = "^(nick|nickname|alias|displayname|shownname|kallenavn|visningsnavn)$",
    [COLUMN_STUDENT] = "^(student|elev)$",
};

typedef struct {
    Column kinds[MAX_COLUMNS];
    int counts[COLUMN_KINDS];
} Columns;

static void row_free(void *pointer) {
    RosterRow *row = pointer;
    g_free(row->name);
    g_free(row->shown_name);
    g_strfreev(row->ids);
    g_free(row);
}

char *roster_id_key(const char *id) {
    g_autofree char *key = text_name_key(id);
    size_t digits = strspn(key, "0123456789");
    const char *rest = key + digits;
    if (digits == 0 || (*rest && (!strchr(".,", *rest) || rest[1 + strspn(rest + 1, "0")])))
        return g_steal_pointer(&key);
    size_t zeros = MIN(strspn(key, "0"), digits - 1);
    return g_strndup(key + zeros, digits - zeros);
}

static Column column_headed(const char *heading) {
    g_autoptr(GString) word = g_string_new("");
    for (; *heading; heading++)
        if (g_ascii_isalnum(*heading))
            g_string_append_c(word, g_ascii_tolower(*heading));
    for (Column kind = COLUMN_NUMBER; kind < COLUMN_KINDS; kind++)
        if (g_regex_match_simple(HEADINGS[kind], word->str, 0, 0))
            return kind;
    return COLUMN_OTHER;
}

static int count_filled(char *const *cells) {
    int count = 0;
    for (; *cells; cells++)
        count += **cells != '\0';
    return count;
}

// Returns how many of the headings are known.
static int read_header(char *const *cells, Columns *columns) {
    *columns = (Columns){0};
    int count = 0;
    for (; count < MAX_COLUMNS && cells[count]; count++)
        columns->counts[columns->kinds[count] = column_headed(cells[count])]++;
    bool has_names = columns->counts[COLUMN_NAME] || columns->counts[COLUMN_LAST_NAME];
    // Of two columns, the one that is not known must be what the other is not.
    bool is_pair = count_filled(cells) == 2 && count - columns->counts[COLUMN_OTHER] == 1;
    for (int index = 0; index < count; index++) {
        Column kind = columns->kinds[index];
        bool is_other_of_pair =
            is_pair && kind == COLUMN_OTHER &&
            g_regex_match_simple("(id|name|navn)\\b", cells[index], G_REGEX_CASELESS, 0);
        if (kind == COLUMN_STUDENT || is_other_of_pair)
            columns->kinds[index] = has_names ? COLUMN_ID : COLUMN_NAME;
        else if (kind == COLUMN_NUMBER && !columns->counts[COLUMN_ID])
            columns->kinds[index] = COLUMN_ID;
    }
    return count - columns->counts[COLUMN_OTHER];
}

// With no header there are names alone, or ids and names: the ids have fewer spaces and more
// digits.
static bool guess_columns(const GPtrArray *table, guint *first_row, Columns *columns) {
    int likeness[2] = {0}, widest = 0;
    for (guint index = 0; index < table->len; index++) {
        char **cells = table->pdata[index];
        for (int column = 0; cells[column]; column++) {
            widest = *cells[column] ? MAX(widest, column + 1) : widest;
            if (column < 2)
                likeness[column] += (strpbrk(cells[column], "0123456789") != NULL) -
                                    (strchr(cells[column], ' ') != NULL);
        }
    }
    *columns = (Columns){.kinds = {COLUMN_NAME, COLUMN_NAME}};
    if (widest == 2)
        columns->kinds[likeness[1] > likeness[0]] = COLUMN_ID;
    for (*first_row = 0;
         *first_row < table->len && count_filled(table->pdata[*first_row]) < widest;)
        ++*first_row;
    return widest <= 2;
}

static bool find_columns(const GPtrArray *table, guint *first_row, Columns *columns) {
    int most = 0;
    for (guint index = 0, seen = 0; index < table->len && seen <= MAX_TITLE_ROWS && most < 2;
         index++) {
        Columns found;
        int known = read_header(table->pdata[index], &found);
        seen += count_filled(table->pdata[index]) > 0;
        if (known > most) {
            most = known;
            *columns = found;
            *first_row = index + 1;
        }
    }
    return most > 0 || guess_columns(table, first_row, columns);
}

// NULL for a row that names nobody.
static RosterRow *read_row(char *const *cells, const Columns *columns) {
    const char *texts[COLUMN_KINDS] = {0};
    g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
    for (int index = 0; index < MAX_COLUMNS && cells[index]; index++) {
        Column kind = columns->kinds[index];
        // Moodle writes "Participant 123".
        const char *space = strrchr(cells[index], ' ');
        bool is_labelled = kind == COLUMN_ID && space && !g_ascii_isdigit(*cells[index]) &&
                           !space[1 + strspn(space + 1, "0123456789")];
        const char *cell = is_labelled ? space + 1 : cells[index];
        g_autofree char *id = text_plain(cell, G_MAXSIZE);
        if (*cell && !texts[kind])
            texts[kind] = cell;
        if (*cell && kind == COLUMN_ID)
            g_strv_builder_add(ids, id);
    }
    g_autofree char *email =
        texts[COLUMN_EMAIL] ? text_plain(texts[COLUMN_EMAIL], G_MAXSIZE) : NULL;
    if (email)
        g_strv_builder_add(ids, email);
    g_autofree char *joined =
        g_strstrip(g_strjoin(" ", texts[COLUMN_FIRST_NAME] ? texts[COLUMN_FIRST_NAME] : "",
                             texts[COLUMN_LAST_NAME], NULL));
    const char *choices[] = {texts[COLUMN_NAME], *joined ? joined : NULL, texts[COLUMN_NICKNAME],
                             texts[COLUMN_ID], texts[COLUMN_EMAIL]};
    const char *name = NULL;
    for (size_t index = 0; !name && index < G_N_ELEMENTS(choices); index++)
        name = choices[index];
    // Canvas has a row of its own under the header.
    if (!name || g_ascii_strcasecmp(name, "Points Possible") == 0)
        return NULL;
    RosterRow *row = g_new(RosterRow, 1);
    *row =
        (RosterRow){text_plain(name, G_MAXSIZE),
                    text_plain(texts[COLUMN_NICKNAME] ? texts[COLUMN_NICKNAME] : name, G_MAXSIZE),
                    g_strv_builder_end(ids)};
    return row;
}

// A spreadsheet may save a long number as 1.23E+11, which has lost its last digits.
static bool check_ids(char *const *cells, const Columns *columns, guint line, GError **error) {
    for (int index = 0; index < MAX_COLUMNS && cells[index]; index++)
        if (columns->kinds[index] == COLUMN_ID && strchr(cells[index], '+') &&
            g_regex_match_simple("^\\d([.,]\\d+)?e\\+\\d+$", cells[index], G_REGEX_CASELESS, 0))
            return error_usage(error,
                               "%u: the id %s has an exponent; format the column as text, and "
                               "save it again",
                               line, cells[index]);
    return true;
}

// A row that only repeats another is dropped.
static bool add_row(GPtrArray *rows, GHashTable *by_id, RosterRow *row, guint line,
                    GError **error) {
    g_autofree char *key = row->ids[0] ? roster_id_key(row->ids[0]) : NULL;
    const RosterRow *earlier = key ? g_hash_table_lookup(by_id, key) : NULL;
    if (earlier) {
        bool is_repeat = g_str_equal(earlier->name, row->name) ||
                         error_usage(error, "%u: the id %s is both %s's and %s's", line,
                                     row->ids[0], earlier->name, row->name);
        row_free(row);
        return is_repeat;
    }
    if (key)
        g_hash_table_insert(by_id, g_steal_pointer(&key), row);
    g_ptr_array_add(rows, row);
    return rows->len <= MAX_ROSTER_ROWS ||
           error_usage(error, "%u: a roster has at most %d students", line, MAX_ROSTER_ROWS);
}

// Excel's "Unicode Text" is UTF-16, and says so by its first two bytes. Its plain "CSV" does not
// say which code page it is in.
static char *decode(const char *file_name, const char *bytes, size_t size, GError **error) {
    bool is_wide = size >= 2 && (!memcmp(bytes, "\xFF\xFE", 2) || !memcmp(bytes, "\xFE\xFF", 2));
    size_t length = 0;
    g_autofree char *text = g_convert(size ? bytes : "", (gssize)size, "UTF-8",
                                      is_wide ? "UTF-16" : "UTF-8", NULL, &length, NULL);
    if (text && g_utf8_validate_len(text, length, NULL))
        return g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    error_usage(
        error, "%s is not UTF-8 text. %s Save it from the spreadsheet as \"CSV UTF-8\".", file_name,
        size >= 2 && !memcmp(bytes, "PK", 2) ? "It looks like a workbook."
                                             : "Excel's plain \"CSV\" has another encoding.");
    return NULL;
}

static bool read_rows(const char *text, GPtrArray *rows, GError **error) {
    g_autoptr(GPtrArray) table = csv_read(text, error);
    if (!table)
        return false;
    Columns columns;
    guint first_row = 0;
    if (!find_columns(table, &first_row, &columns))
        return error_usage(error, "1: add a header row that calls one column id and one name");
    g_autoptr(GHashTable) by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    char **header = first_row ? table->pdata[first_row - 1] : NULL;
    bool has_header = header && count_filled(header) > 1;
    for (guint index = first_row; index < table->len; index++) {
        char **cells = table->pdata[index];
        if (has_header && g_strv_equal((const char *const *)cells, (const char *const *)header))
            continue;
        if (has_header && count_filled(cells + MIN(g_strv_length(cells), g_strv_length(header))))
            return error_usage(error,
                               "%u: this row has more cells than the header; put a name "
                               "with a comma in quotes",
                               index + 1);
        if (cells[0] && g_str_has_prefix(cells[0], "```")) // pasted from a chat or a Markdown page
            continue;
        if (!check_ids(cells, &columns, index + 1, error))
            return false;
        RosterRow *row = read_row(cells, &columns);
        if (row && !add_row(rows, by_id, row, index + 1, error))
            return false;
    }
    return rows->len > 0 || error_usage(error, "1: there is no student in this roster");
}

GPtrArray *roster_read(const char *file_name, const char *bytes, size_t size, GError **error) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(row_free);
    g_autofree char *text = decode(file_name, bytes, size, error);
    if (!text)
        return NULL;
    if (read_rows(text, rows, error))
        return g_steal_pointer(&rows);
    g_prefix_error(error, "%s:", file_name);
    return NULL;
}

char *roster_load_text(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MAX_ROSTER_BYTES, &size, error);
    return bytes ? decode(path, bytes, size, error) : NULL;
}

GPtrArray *roster_load(const char *path, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, MAX_ROSTER_BYTES, &size, error);
    return bytes ? roster_read(path, bytes, size, error) : NULL;
}
