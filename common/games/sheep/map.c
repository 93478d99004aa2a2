#include "common/games/sheep/map.h"

#include <math.h>
#include <string.h>

#include "common/base/error.h"
#include "common/base/text.h"
#include "common/games/sheep/map_line.h"

enum {
    PIXELS_PER_CELL = 50,
    LIST_FIELDS = 3,
    MAX_QUOTED_CHARACTERS = 24,
    MAX_TITLE_LINES = 3,
    MAX_NOTES = 8,
};

#define TITLE_HINT "; a title or remark must start with #"

typedef struct {
    SheepMap *map;
    const char *file_name;
    int line;
    int width;      // of the picture; 0 for an object list
    bool is_spaced; // the picture
    bool has_ground, has_hash_stone;
    GString *notes;
    int note_count;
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

G_GNUC_PRINTF(2, 3)
static void note(Reader *reader, const char *format, ...) {
    if (!reader->notes || reader->note_count++ >= MAX_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *file_name = text_plain(reader->file_name, G_MAXSIZE);
    g_string_append_printf(reader->notes, "%s:%d: %s\n", file_name, reader->line, remark);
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

static bool read_object(Reader *reader, const MapLine *line) {
    g_auto(GStrv) fields = map_line_fields(line, MAP_SEPARATORS);
    Thing thing = sheep_thing_named(fields[0]);
    if (thing == THING_COUNT)
        return refuse_word(
            reader, fields[0],
            "is not sau, ulv, gress or stein (sheep, wolf, grass, stone)" TITLE_HINT);
    // With too many fields, the commas may be decimal ones: "sau;50,0;100,0".
    if (g_strv_length(fields) > LIST_FIELDS) {
        g_strfreev(fields);
        fields = map_line_fields(line, MAP_SEPARATORS_BUT_COMMA);
    }
    if (g_strv_length(fields) != LIST_FIELDS || sheep_thing_named(fields[0]) != thing)
        return refuse(reader, "a line is a word and two numbers, as in \"%s 100 50\"",
                      sheep_things[thing].norwegian);
    int x = 0, y = 0;
    return read_coordinate(reader, "x", fields[1], SHEEP_LIST_WIDTH, &x) &&
           read_coordinate(reader, "y", fields[2], SHEEP_LIST_HEIGHT, &y) &&
           place(reader, thing, x, y);
}

static bool refuse_gaps(const Reader *reader) {
    return refuse(reader, "this row has a gap that could be ground; draw the ground with .");
}

static bool refuse_row(const Reader *reader, const char *row) {
    int x = 0;
    while (row[x] &&
           (strchr("." MAP_SEPARATORS, row[x]) || sheep_thing_drawn(row[x]) != THING_COUNT))
        x++;
    if (!row[x])
        return refuse_gaps(reader);
    g_autofree char *symbol = g_utf8_substring(row + x, 0, 1);
    g_autofree char *shown = text_plain(symbol, 1);
    return refuse(reader,
                  "\"%s\" in column %d is none of . (ground), * (grass), X or # (stone), S (sheep) "
                  "and W (wolf)%s",
                  shown, x + 1, reader->map->height == 0 ? TITLE_HINT : "");
}

static bool read_row(Reader *reader, const MapLine *line) {
    SheepMap *map = reader->map;
    const char *row = line->cells;
    if (!row)
        return refuse_row(reader, line->text);
    if (line->has_wide_gap && !reader->has_ground)
        return refuse_gaps(reader);
    int width = (int)strlen(row);
    if (width > SHEEP_MAX_SIDE)
        return refuse(reader, "this row has %d cells; a picture is at most %d wide", width,
                      SHEEP_MAX_SIDE);
    if (map->height == SHEEP_MAX_SIDE)
        return refuse(reader, "a picture has at most %d rows", SHEEP_MAX_SIDE);
    if (width != reader->width)
        return refuse(reader, "this row has %d cells, but the first has %d", width, reader->width);
    if (strchr(row, '#') && !reader->has_hash_stone) {
        reader->has_hash_stone = true;
        note(reader, "this line is a row of the picture, and every # in its rows is a stone");
    }
    for (int x = 0; x < width; x++)
        if (row[x] != '.' && !place(reader, sheep_thing_drawn(row[x]), x, map->height))
            return false;
    map->width = width;
    map->height++;
    return true;
}

// A line that starts with # is a row if it fits the picture, and otherwise a comment.
static bool read_hash_line(Reader *reader, const MapLine *line) {
    int width = line->cells ? (int)strlen(line->cells) : 0;
    if (width > 0 && width == reader->width && line->is_spaced == reader->is_spaced)
        return read_row(reader, line);
    bool is_banner = !line->whole[strspn(line->whole, "#")] && abs(width - reader->width) > 2;
    bool is_prose = !reader->is_spaced && strchr(line->whole, ' ');
    if (reader->width > 0 && line->whole[1] && !is_banner && !is_prose &&
        map_line_is_nearly_row(line, 0))
        note(reader, "this line is left out as a comment: a row has %d cells, all of .*X#SW",
             reader->width);
    return true;
}

static bool is_title(const Reader *reader, const MapLine *line) {
    return reader->width ? !line->cells && !map_line_is_nearly_row(line, reader->width)
                         : !map_line_is_nearly_object(line);
}

// The line that shows the file's form: the first that is sure to be content, or in a picture with
// a wall down its left side, the first with a sheep. NULL if there is none.
static const MapLine *find_model(const GArray *lines) {
    const MapLine *walled = NULL;
    for (guint index = 0; index < lines->len; index++) {
        const MapLine *line = &g_array_index(lines, MapLine, index);
        if (*line->text && (line->cells || map_line_is_object(line)))
            return line;
        if (!walled && line->cells && strpbrk(line->cells, "Ss"))
            walled = line;
    }
    return walled;
}

// With no sound line, the first gets the complaint of the form that was meant.
static bool refuse_formless(Reader *reader, const GArray *lines) {
    for (guint index = 0; index < lines->len; index++) {
        const MapLine *line = &g_array_index(lines, MapLine, index);
        if (!*line->text)
            continue;
        reader->line = line->number;
        if (map_line_is_nearly_row(line, 0) || !strpbrk(line->text, MAP_SEPARATORS))
            return refuse_row(reader, line->text);
        if (!read_object(reader, line))
            return false;
    }
    return refuse(reader, "no sheep: the map is empty, or all its lines are # comments");
}

static bool read_lines(Reader *reader, const GArray *lines) {
    int titles = 0;
    bool has_content = false;
    for (guint index = 0; index < lines->len; index++) {
        const MapLine *line = &g_array_index(lines, MapLine, index);
        reader->line = line->number;
        if (!*line->text) {
            if (!read_hash_line(reader, line))
                return false;
        } else if (!has_content && !reader->map->height && is_title(reader, line) &&
                   titles++ < MAX_TITLE_LINES) {
            if (!reader->width && map_line_puts_y_first(line))
                return refuse(reader, "this header has y before x; the columns must be x, then y");
            note(reader, "this line is left out as a title");
        } else {
            has_content = true;
            if (!(reader->width ? read_row : read_object)(reader, line))
                return false;
        }
    }
    return true;
}

static bool read_map(Reader *reader, const char *bytes, size_t size) {
    if (size > SHEEP_MAX_MAP_BYTES)
        return refuse(reader, "a map has at most %d bytes", SHEEP_MAX_MAP_BYTES);
    if (memchr(bytes, '\0', size))
        return refuse(reader, "this is not plain text; save the map as UTF-8");
    int line_count;
    g_autoptr(GArray) lines = map_lines_split(bytes, size, &line_count);
    const MapLine *model = find_model(lines);
    reader->line = MAX(line_count, 1);
    if (!model)
        return refuse_formless(reader, lines);
    reader->map->is_picture = model->cells != NULL;
    reader->width = model->cells ? (int)strlen(model->cells) : 0;
    reader->is_spaced = model->is_spaced;
    for (guint index = 0; index < lines->len; index++) {
        const char *cells = g_array_index(lines, MapLine, index).cells;
        reader->has_ground |= cells && strchr(cells, '.');
    }
    if (!read_lines(reader, lines))
        return false;
    reader->line = line_count;
    return reader->map->start_count > 0 ||
           refuse(reader, "no sheep: the map needs %s",
                  reader->map->is_picture ? "an S" : "a line such as \"sau 0 0\"");
}

static SheepMap *read_anew(const char *file_name, const char *bytes, size_t size, GString *notes,
                           GError **error) {
    g_autofree SheepMap *map = g_new0(SheepMap, 1);
    Reader reader = {.map = map, .file_name = file_name, .line = 1, .notes = notes, .error = error};
    if (!read_map(&reader, bytes, size))
        return NULL;
    if (!map->is_picture) {
        map->width = SHEEP_LIST_WIDTH;
        map->height = SHEEP_LIST_HEIGHT;
    }
    return g_steal_pointer(&map);
}

// Each game reads its map several times, and a long list of objects costs more than playing on it.
// So the last map that needed no notes is kept.
SheepMap *sheep_map_read(const char *file_name, const char *bytes, size_t size, GString *notes,
                         GError **error) {
    static GMutex lock;
    static GBytes *last_bytes;
    static SheepMap last;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autoptr(GBytes) given = g_bytes_new_static(bytes, size);
    if (last_bytes && g_bytes_equal(given, last_bytes))
        return g_memdup2(&last, sizeof last);
    g_autoptr(GString) new_notes = g_string_new("");
    SheepMap *map = read_anew(file_name, bytes, size, new_notes, error);
    if (notes)
        g_string_append(notes, new_notes->str);
    if (map && new_notes->len == 0) {
        g_clear_pointer(&last_bytes, g_bytes_unref);
        last_bytes = g_bytes_new(bytes, size);
        last = *map;
    }
    return map;
}

bool sheep_map_is_resembled_by(const char *bytes, size_t size) {
    // Without its zero bytes, a map that was saved as UTF-16 looks like any other.
    g_autoptr(GString) text = g_string_new("");
    for (size_t index = 0; index < MIN(size, SHEEP_MAX_MAP_BYTES); index++)
        if (bytes[index])
            g_string_append_c(text, bytes[index]);
    int line_count, content = 0, others = 0;
    g_autoptr(GArray) lines = map_lines_split(text->str, text->len, &line_count);
    for (guint index = 0; index < lines->len; index++) {
        const MapLine *line = &g_array_index(lines, MapLine, index);
        if (!line->whole[strspn(line->whole, "# ")])
            continue;
        if (line->cells || map_line_is_nearly_object(line) || map_line_is_nearly_row(line, 0))
            content++;
        else if (*line->text)
            others++;
    }
    return content > 0 && content >= others;
}

static void write_things(const SheepMap *map, Thing thing, const SheepPlace *places, int count,
                         GString *text) {
    for (const SheepPlace *at = places; at < places + count; at++)
        if (map->is_picture)
            text->str[at->y * (map->width + 1) + at->x] = sheep_things[thing].symbol;
        else
            g_string_append_printf(text, "%s %d %d\n", sheep_things[thing].norwegian,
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
