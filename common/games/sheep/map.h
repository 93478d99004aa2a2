// Reads and writes the maps of sheep, in both forms: the object list and the picture.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/games/sheep/limits.h"

enum {
    SHEEP_LIST_WIDTH = 18,
    SHEEP_LIST_HEIGHT = 14,
};

typedef struct {
    uint8_t x, y;
} SheepPlace;

// Plain data. Every list is in the file's order.
typedef struct {
    int width, height;
    bool is_picture;
    int start_count, wolf_count, tuft_count, stone_count;
    SheepPlace starts[MAX_SEATS]; // any further ones could never be used
    SheepPlace wolves[SHEEP_MAX_WOLVES];
    SheepPlace tufts[SHEEP_MAX_TUFTS]; // a cell may be listed many times
    SheepPlace stones[SHEEP_MAX_AREA]; // each cell once
} SheepMap;

// Takes any bytes. The error is "FILE:LINE: cause". The caller frees the map with g_free.
// `notes`, if given, gets a line "FILE:LINE: remark" wherever the file could be read in two ways.
SheepMap *sheep_map_read(const char *file_name, const char *bytes, size_t size, GString *notes,
                         GError **error);
// Whether at least half of the lines are a map's, or nearly so.
bool sheep_map_is_resembled_by(const char *bytes, size_t size);

// The map in its own form, as ASCII that is the same however the file was spelled. The caller
// frees it.
char *sheep_map_text(const SheepMap *map);
