#include "common/games/sheep/map.h"

#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"

enum {
    PIXELS_PER_CELL = 50,
    LIST_FIELDS = 3,
    MAX_QUOTED_CHARACTERS = 24,
};

typedef enum {
    THING_SHEEP,
    THING_WOLF,
    THING_GRASS,
    THING_STONE,
    THING_COUNT,
} Thing;

static const struct {
    char symbol;
    const char *norwegian, *english;
} things[THING_COUNT] = {
    [THING_SHEEP] = {'S', "sau", "sheep"},
    [THING_WOLF] = {'W', "ulv", "wolf"},
    [THING_GRASS] = {'*', "gress", "grass"},
    [THING_STONE] = {'X', "stein", "stone"},
};

#define SEPARATORS_BUT_COMMA " \t;:|\"'()"
#define SEPARATORS SEPARATORS_BUT_COMMA ","
#define TITLE_HINT "; a title or remark must start with #"

typedef struct {
    SheepMap *map;
    const char *file_name;
    int line;
    bool has_form;
    bool holds[SHEEP_MAX_SIDE][SHEEP_MAX_SIDE][THING_COUNT];
    GError **error;
} Reader;

G_GNUC_PRINTF(2, 3)
static bool refuse(const Reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *file_name = text_plain(reader->file_name, G_MAXSIZE);
    return error_usage(reader->error, "%s:%d: %s", file_name, reader->line, cause);
}

static bool refuse_word(const Reader *reader, const char *word, const char *cause) {
    g_autofree char *shown = text_plain(word, MAX_QUOTED_CHARACTERS);
    return refuse(reader, "\"%s\" %s", shown, cause);
}

static bool place(Reader *reader, Thing thing, int x, int y) {
    SheepMap *map = reader->map;
    bool *holds = reader->holds[y][x];
    bool is_repeat = holds[thing];
    holds[thing] = true;
    if (holds[THING_SHEEP] && (holds[THING_STONE] || holds[THING_WOLF]))
        return refuse(reader, "a sheep starts on a %s", holds[THING_STONE] ? "stone" : "wolf");
    if (thing == THING_WOLF && map->wolf_count == SHEEP_MAX_WOLVES)
        return refuse(reader, "a map has at most %d wolves", SHEEP_MAX_WOLVES);
    if (thing == THING_GRASS && map->tuft_count == SHEEP_MAX_TUFTS)
        return refuse(reader, "a map has at most %d tufts of grass", SHEEP_MAX_TUFTS);

    SheepPlace here = {(uint8_t)x, (uint8_t)y};
    if (thing == THING_SHEEP && map->start_count < MAX_SEATS)
        map->starts[map->start_count++] = here;
    else if (thing == THING_WOLF)
        map->wolves[map->wolf_count++] = here;
    else if (thing == THING_GRASS)
        map->tufts[map->tuft_count++] = here;
    else if (thing == THING_STONE && !is_repeat)
        map->stones[map->stone_count++] = here;
    return true;
}

static Thing thing_named(const char *word) {
    Thing thing = 0;
    while (thing < THING_COUNT && g_ascii_strcasecmp(word, things[thing].norwegian) != 0 &&
           g_ascii_strcasecmp(word, things[thing].english) != 0)
        thing++;
    return thing;
}

static Thing thing_drawn(char symbol) {
    Thing thing = 0;
    while (thing < THING_COUNT && g_ascii_toupper(symbol) != things[thing].symbol)
        thing++;
    return thing;
}

// Cuts the text up, keeps the first fields, and returns how many there are in all.
static int split(char *text, const char *separators, char *fields[LIST_FIELDS]) {
    int count = 0;
    char *rest = NULL;
    for (char *field = strtok_r(text, separators, &rest); field;
         field = strtok_r(NULL, separators, &rest), count++)
        if (count < LIST_FIELDS)
            fields[count] = field;
    return count;
}

static bool read_coordinate(Reader *reader, const char *axis, const char *word, int cells,
                            int *cell) {
    g_autofree char *number = g_strdelimit(g_strdup(word), ",", '.');
    char *end = NULL;
    double pixels = g_ascii_strtod(number, &end);
    if (*end || number[strspn(number, "0123456789.+-eE")])
        return refuse_word(reader, word, "is not a number of pixels");
    int last = (cells - 1) * PIXELS_PER_CELL;
    if (pixels < 0 || pixels >= last + PIXELS_PER_CELL)
        return refuse(reader, "%s = %.10g is off the board, where %s is 0 to %d", axis, pixels,
                      axis, last);
    if (fmod(pixels, PIXELS_PER_CELL) != 0)
        return refuse(reader, "%s = %.10g is off the grid: positions are multiples of %d pixels",
                      axis, pixels, PIXELS_PER_CELL);
    *cell = (int)pixels / PIXELS_PER_CELL;
    return true;
}

static bool read_object(Reader *reader, char *line) {
    g_autofree char *copy = g_strdup(line);
    char *fields[LIST_FIELDS] = {line};
    int count = split(copy, SEPARATORS, fields);
    Thing thing = thing_named(fields[0]);
    if (thing == THING_COUNT)
        return refuse_word(
            reader, fields[0],
            "is not sau, ulv, gress or stein (sheep, wolf, grass, stone)" TITLE_HINT);
    // With too many fields, the commas may be decimal ones: "sau;50,0;100,0".
    if (count > LIST_FIELDS)
        count = split(line, SEPARATORS_BUT_COMMA, fields);
    if (count != LIST_FIELDS || thing_named(fields[0]) != thing)
        return refuse(reader, "a line is a word and two numbers, as in \"%s 100 50\"",
                      things[thing].norwegian);
    int x = 0, y = 0;
    return read_coordinate(reader, "x", fields[1], SHEEP_LIST_WIDTH, &x) &&
           read_coordinate(reader, "y", fields[2], SHEEP_LIST_HEIGHT, &y) &&
           place(reader, thing, x, y);
}

static bool refuse_symbol(const Reader *reader, const char *row, int x) {
    g_autofree char *symbol = g_utf8_substring(row + x, 0, 1);
    g_autofree char *shown = text_plain(symbol, 1);
    return refuse(reader,
                  "\"%s\" in column %d is none of . (ground), * (grass), X (stone), S (sheep) and "
                  "W (wolf)%s",
                  shown, x + 1, reader->map->height == 0 ? TITLE_HINT : "");
}

static bool read_row(Reader *reader, const char *row) {
    SheepMap *map = reader->map;
    int width = 0;
    for (; row[width]; width++)
        if (row[width] != '.' && thing_drawn(row[width]) == THING_COUNT)
            return refuse_symbol(reader, row, width);
    if (width > SHEEP_MAX_SIDE)
        return refuse(reader, "this row has %d cells; a picture is at most %d wide", width,
                      SHEEP_MAX_SIDE);
    if (map->height == SHEEP_MAX_SIDE)
        return refuse(reader, "a picture has at most %d rows", SHEEP_MAX_SIDE);
    if (map->height > 0 && width != map->width)
        return refuse(reader, "this row has %d cells, but the first has %d", width, map->width);
    for (int x = 0; x < width; x++)
        if (row[x] != '.' && !place(reader, thing_drawn(row[x]), x, map->height))
            return false;
    map->width = width;
    map->height++;
    return true;
}

// A mistyped first line should get the complaint of the form that was meant.
static bool looks_like_object(const char *line) {
    g_autofree char *copy = g_strdup(line);
    char *fields[LIST_FIELDS] = {copy};
    int count = split(copy, SEPARATORS, fields);
    return thing_named(fields[0]) != THING_COUNT ||
           (count > 1 && g_ascii_isalpha(fields[0][0]) && fields[0][1]);
}

// A comment begins with a # that is first on its line or follows a separator.
static void cut_comment(char *line) {
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#'))
        if (mark == line || strchr(SEPARATORS, mark[-1])) {
            *mark = '\0';
            return;
        }
}

static bool read_line(Reader *reader, const char *bytes, size_t size) {
    if (memchr(bytes, '\0', size))
        return refuse(reader, "this is not plain text; save the map as UTF-8");
    g_autofree char *line = g_utf8_make_valid(bytes, (gssize)size);
    // Text copied from a page or a document may have no-break spaces.
    for (char *at = line; *at; at = g_utf8_next_char(at))
        if (g_unichar_isspace(g_utf8_get_char(at)))
            memset(at, ' ', (size_t)(g_utf8_next_char(at) - at));
    cut_comment(line);
    g_strstrip(line);
    if (!line[strspn(line, SEPARATORS)])
        return true;
    if (!reader->has_form)
        reader->map->is_picture = !looks_like_object(line);
    reader->has_form = true;
    return reader->map->is_picture ? read_row(reader, line) : read_object(reader, line);
}

static bool read_lines(Reader *reader, const char *at, const char *end) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (end - at >= 3 && memcmp(at, byte_order_mark, 3) == 0)
        at += 3;
    for (reader->line = 1; at < end; reader->line++) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        if (stop > at && !read_line(reader, at, (size_t)(stop - at)))
            return false;
        if (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n')
            stop++;
        at = stop < end ? stop + 1 : end;
    }
    reader->line = MAX(reader->line - 1, 1);
    if (!reader->has_form)
        return refuse(reader, "no sheep: the map is empty, or all its lines are # comments");
    if (reader->map->start_count == 0)
        return refuse(reader, "no sheep: the map needs %s",
                      reader->map->is_picture ? "an S" : "a line such as \"sau 0 0\"");
    return true;
}

SheepMap *sheep_map_read(const char *file_name, const char *bytes, size_t size, GError **error) {
    g_autofree SheepMap *map = g_new0(SheepMap, 1);
    Reader reader = {.map = map, .file_name = file_name, .line = 1, .error = error};
    if (size > SHEEP_MAX_MAP_BYTES) {
        refuse(&reader, "a map has at most %d bytes", SHEEP_MAX_MAP_BYTES);
        return NULL;
    }
    if (!read_lines(&reader, bytes, bytes + size))
        return NULL;
    if (!map->is_picture) {
        map->width = SHEEP_LIST_WIDTH;
        map->height = SHEEP_LIST_HEIGHT;
    }
    return g_steal_pointer(&map);
}

static void write_things(const SheepMap *map, Thing thing, const SheepPlace *places, int count,
                         GString *text) {
    for (const SheepPlace *at = places; at < places + count; at++)
        if (map->is_picture)
            text->str[at->y * (map->width + 1) + at->x] = things[thing].symbol;
        else
            g_string_append_printf(text, "%s %d %d\n", things[thing].norwegian,
                                   at->x * PIXELS_PER_CELL, at->y * PIXELS_PER_CELL);
}

char *sheep_map_text(const SheepMap *map) {
    GString *text = g_string_new("");
    for (int y = 0; map->is_picture && y < map->height; y++)
        for (int x = 0; x <= map->width; x++)
            g_string_append_c(text, x < map->width ? '.' : '\n');
    write_things(map, THING_SHEEP, map->starts, map->start_count, text);
    write_things(map, THING_WOLF, map->wolves, map->wolf_count, text);
    write_things(map, THING_GRASS, map->tufts, map->tuft_count, text);
    write_things(map, THING_STONE, map->stones, map->stone_count, text);
    return g_string_free(text, false);
}
