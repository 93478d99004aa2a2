// One line of a map file by itself: what it could be, before the file's form is known.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    THING_SHEEP,
    THING_WOLF,
    THING_GRASS,
    THING_STONE,
    THING_COUNT,
} Thing;

typedef struct {
    char symbol;
    const char *norwegian, *english;
} ThingSpelling;

extern const ThingSpelling sheep_things[THING_COUNT];

// Both give THING_COUNT if there is no such thing.
Thing sheep_thing_named(const char *word);
Thing sheep_thing_drawn(char symbol);

#define MAP_SEPARATORS_BUT_COMMA " \t;:|\"'()"
#define MAP_SEPARATORS MAP_SEPARATORS_BUT_COMMA ","

typedef struct {
    int number;
    char *whole;       // without the separators around it
    char *text;        // the same without its comment, and so empty if it starts with #
    char *cells;       // NULL unless it can be read as a row of a picture
    bool is_spaced;    // its cells have separators between them
    bool has_wide_gap; // more than one
} MapLine;

// The lines that are not blank, from any bytes. The caller unrefs the array.
GArray *map_lines_split(const char *bytes, size_t size, int *line_count);

// The line's words and numbers. The caller frees them.
GStrv map_line_fields(const MapLine *line, const char *separators);

bool map_line_is_object(const MapLine *line);
// Whether it is more likely to be mistyped content than a title. `width` is the picture's, or 0.
bool map_line_is_nearly_object(const MapLine *line);
bool map_line_is_nearly_row(const MapLine *line, int width);
// Whether it is a header row with its column for y before that for x.
bool map_line_puts_y_first(const MapLine *line);
