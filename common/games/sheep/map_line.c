#include "common/games/sheep/map_line.h"

#include <string.h>

#define CELL_CHARACTERS ".*#SsWwXx"
#define DIGITS "0123456789"

const ThingSpelling sheep_things[THING_COUNT] = {
    [THING_SHEEP] = {'S', "sau", "sheep"},
    [THING_WOLF] = {'W', "ulv", "wolf"},
    [THING_GRASS] = {'*', "gress", "grass"},
    [THING_STONE] = {'X', "stein", "stone"},
};

Thing sheep_thing_named(const char *word) {
    Thing thing = 0;
    while (thing < THING_COUNT && g_ascii_strcasecmp(word, sheep_things[thing].norwegian) != 0 &&
           g_ascii_strcasecmp(word, sheep_things[thing].english) != 0)
        thing++;
    return thing;
}

Thing sheep_thing_drawn(char symbol) {
    Thing thing = 0;
    while (thing < THING_COUNT && g_ascii_toupper(symbol) != sheep_things[thing].symbol)
        thing++;
    return symbol == '#' ? THING_STONE : thing;
}

static char *trimmed(const char *text, size_t length) {
    while (length > 0 && strchr(MAP_SEPARATORS, text[length - 1]))
        length--;
    size_t start = MIN(strspn(text, MAP_SEPARATORS), length);
    return g_strndup(text + start, length - start);
}

// A comment begins with a # that is first on its line or follows a separator.
static size_t length_before_comment(const char *line) {
    const char *mark = strchr(line, '#');
    while (mark && mark != line && !strchr(MAP_SEPARATORS, mark[-1]))
        mark = strchr(mark + 1, '#');
    return mark ? (size_t)(mark - line) : strlen(line);
}

// A spreadsheet's empty cell leaves two of its separators side by side.
static bool holds_empty_cell(const char *gap, size_t length) {
    int separators = 0;
    for (size_t index = 0; index < length; index++)
        separators += strchr("\t,;", gap[index]) != NULL;
    return separators > 1;
}

// The cells stand either all together or all apart. As # is both a stone and the start of a
// comment, the row is the longest start of the line that is followed by a comment or by nothing.
static void read_cells(MapLine *line) {
    const char *at = line->whole;
    line->is_spaced = at[1] && strchr(MAP_SEPARATORS, at[1]);
    g_autoptr(GString) cells = g_string_new("");
    size_t width = 0;
    while (*at && strchr(CELL_CHARACTERS, *at)) {
        g_string_append_c(cells, *at++);
        size_t gap = strspn(at, MAP_SEPARATORS);
        if (!at[gap] || (gap > 0 && at[gap] == '#'))
            width = cells->len;
        if ((gap > 0) != line->is_spaced || holds_empty_cell(at, gap))
            break;
        line->has_wide_gap |= strspn(at, " ") > 1 && at[gap] != '#';
        at += gap;
    }
    line->cells = width ? g_strndup(cells->str, width) : NULL;
}

static void add_line(GArray *lines, int number, const char *bytes, size_t size) {
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    g_autoptr(GString) text = g_string_new("");
    // Text copied from a page or a document may have no-break spaces.
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(text,
                                g_unichar_isspace(character) && *at != '\t' ? ' ' : character);
    }
    if (!text->str[strspn(text->str, MAP_SEPARATORS)])
        return;
    MapLine line = {.number = number, .whole = trimmed(text->str, text->len)};
    line.text = trimmed(line.whole, length_before_comment(line.whole));
    read_cells(&line);
    g_array_append_val(lines, line);
}

static void clear_line(void *pointer) {
    MapLine *line = pointer;
    g_free(line->whole);
    g_free(line->text);
    g_free(line->cells);
}

GArray *map_lines_split(const char *bytes, size_t size, int *line_count) {
    GArray *lines = g_array_new(false, false, sizeof(MapLine));
    g_array_set_clear_func(lines, clear_line);
    const char *at = bytes, *end = bytes + size;
    if (size >= 3 && memcmp(at, "\xEF\xBB\xBF", 3) == 0)
        at += 3;
    for (*line_count = 0; at < end;) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        add_line(lines, ++*line_count, at, (size_t)(stop - at));
        if (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n')
            stop++;
        at = stop < end ? stop + 1 : end;
    }
    return lines;
}

GStrv map_line_fields(const MapLine *line, const char *separators) {
    g_autoptr(GStrvBuilder) fields = g_strv_builder_new();
    g_autofree char *copy = g_strdup(line->text);
    char *rest = NULL;
    for (char *field = strtok_r(copy, separators, &rest); field;
         field = strtok_r(NULL, separators, &rest))
        g_strv_builder_add(fields, field);
    return g_strv_builder_end(fields);
}

static bool starts_as_number(const char *field) {
    return field && g_ascii_isdigit(field[strspn(field, "+-.")]);
}

bool map_line_is_object(const MapLine *line) {
    g_auto(GStrv) fields = map_line_fields(line, MAP_SEPARATORS);
    return fields[0] && sheep_thing_named(fields[0]) != THING_COUNT &&
           starts_as_number(fields[1]) && starts_as_number(fields[2]);
}

// Whether they differ by at most a letter each, as after one slip of the fingers.
static bool is_near(const char *word, size_t length, const char *name) {
    size_t name_length = strlen(name), same = 0;
    while (same < MIN(length, name_length) && g_ascii_tolower(word[same]) == name[same])
        same++;
    for (size_t end = 1; same < MIN(length, name_length) &&
                         g_ascii_tolower(word[length - end]) == name[name_length - end];
         end++)
        same++;
    return same + 1 >= MAX(length, name_length);
}

static bool is_nearly_a_thing(const char *word) {
    size_t length = strcspn(word, DIGITS);
    for (Thing thing = 0; thing < THING_COUNT; thing++)
        if (is_near(word, length, sheep_things[thing].norwegian) ||
            is_near(word, length, sheep_things[thing].english))
            return true;
    return false;
}

static bool is_position(const char *field) {
    return g_regex_match_simple("^[+-]?(0|[0-9]?[05]0)(\\.0*)?$", field, 0, 0);
}

bool map_line_is_nearly_object(const MapLine *line) {
    g_auto(GStrv) fields = map_line_fields(line, MAP_SEPARATORS);
    guint count = g_strv_length(fields), positions = 0;
    for (guint index = 0; index < MIN(count, 5); index++)
        positions += is_position(fields[index]);
    if (positions >= 2)
        return true;
    return count > 0 && is_nearly_a_thing(fields[0]) &&
           (positions > 0 || starts_as_number(fields[1]) || strpbrk(fields[0], DIGITS) ||
            (count == 1 && sheep_thing_named(fields[0]) != THING_COUNT));
}

bool map_line_is_nearly_row(const MapLine *line, int width) {
    int length = 0, symbols = 0, other_kinds = 0;
    gunichar last_other = 0;
    for (const char *at = line->whole; *at; at = g_utf8_next_char(at)) {
        if (strchr(MAP_SEPARATORS, *at))
            continue;
        length++;
        if (strchr(".*#SWXx", *at)) {
            symbols++;
        } else if (g_utf8_get_char(at) != last_other) {
            last_other = g_utf8_get_char(at);
            other_kinds++;
        }
    }
    // At the picture's width, less is needed: "oooo" is a wall, and "S--*" has another ground.
    return 2 * symbols >= length ||
           (length == width && (other_kinds <= 1 || symbols >= 2 || strchr(line->whole, '*')));
}

bool map_line_puts_y_first(const MapLine *line) {
    return g_regex_match_simple("(?<![a-z])(y|top|topp|row|rad)(?![a-z]).*(?<![a-z])(x|left|"
                                "venstre|column|kolonne)(?![a-z])",
                                line->text, G_REGEX_CASELESS, 0);
}
