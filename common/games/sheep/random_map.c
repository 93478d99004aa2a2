#include "common/games/sheep/random_map.h"

#include <stdlib.h>
#include <string.h>

#include "common/games/sheep/map.h"

enum {
    HEAD_START = 6, // the least number of steps from the wolf to a sheep
};

// Tuned with `make sheep-balance`. The largest fills an 80x24 terminal.
static const struct {
    int most_seats, width, height, wolves;
} flock_sizes[] = {
    {4, SHEEP_LIST_WIDTH, SHEEP_LIST_HEIGHT, 1},
    {8, 22, 16, 2},
    {MAX_SEATS, 26, 16, 3},
};

enum {
    FLOCK_GRASS_PAIRS = 12,
    FLOCK_GRASS_PAIRS_PER_SHEEP = 4,
    FLOCK_CELLS_PER_WALL_TRY = 40,
};

typedef struct {
    Random dice;
    int width, height;
    char cells[SHEEP_MAX_SIDE][SHEEP_MAX_SIDE];
} Picture;

static int between(Picture *picture, int least, int most) {
    return least + random_below(&picture->dice, most - least + 1);
}

static void draw_pair(Picture *picture, int x, int y, char symbol) {
    picture->cells[y][x] = symbol;
    picture->cells[picture->height - 1 - y][picture->width - 1 - x] = symbol;
}

// Walls touch neither the edge nor each other, so one can always walk around them.
static void try_wall(Picture *picture) {
    int length = between(picture, 1, 5);
    bool upright = between(picture, 0, 1);
    int width = upright ? 1 : length, height = upright ? length : 1;
    int left = between(picture, 1, picture->width - 1 - width);
    int top = between(picture, 1, picture->height - 1 - height);
    bool touches_twin = abs(2 * left + width - picture->width) <= width &&
                        abs(2 * top + height - picture->height) <= height;
    if (touches_twin)
        return;
    for (int y = top - 1; y <= top + height; y++)
        for (int x = left - 1; x <= left + width; x++)
            if (picture->cells[y][x] != '.')
                return;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            draw_pair(picture, x, y, 'X');
}

// The sheep start at the sides, and the wolf as far from the one as from the other, if it can.
static void place_animals(Picture *picture) {
    int start_y = between(picture, 0, picture->height - 1);
    draw_pair(picture, 0, start_y, 'S');
    for (int tries = 0;; tries++) {
        int x = between(picture, 0, picture->width - 1),
            y = between(picture, 0, picture->height - 1);
        int to_first = x + abs(y - start_y);
        int to_second = picture->width - 1 - x + abs(picture->height - 1 - y - start_y);
        if (picture->cells[y][x] == '.' && MIN(to_first, to_second) >= HEAD_START &&
            abs(to_first - to_second) <= tries / (picture->width * picture->height)) {
            picture->cells[y][x] = 'W';
            return;
        }
    }
}

static void sow(Picture *picture, int pairs) {
    int x = 0, y = 0;
    while (pairs > 0) {
        // Half the tufts grow beside the last one, which makes patches.
        bool beside = between(picture, 0, 1);
        x = beside ? between(picture, MAX(x - 1, 0), MIN(x + 1, picture->width - 1))
                   : between(picture, 0, picture->width - 1);
        y = beside ? between(picture, MAX(y - 1, 0), MIN(y + 1, picture->height - 1))
                   : between(picture, 0, picture->height - 1);
        if (picture->cells[y][x] == '.' &&
            picture->cells[picture->height - 1 - y][picture->width - 1 - x] == '.') {
            draw_pair(picture, x, y, '*');
            pairs--;
        }
    }
}

static Picture bare_picture(int width, int height, const Seed *seed) {
    Picture picture = {.dice = random_stream(seed, "map"), .width = width, .height = height};
    memset(picture.cells, '.', sizeof picture.cells);
    return picture;
}

static char *picture_text(const Picture *picture) {
    GString *text = g_string_new("");
    for (int y = 0; y < picture->height; y++)
        g_string_append_printf(text, "%.*s\n", picture->width, picture->cells[y]);
    return g_string_free(text, false);
}

char *sheep_random_map(int seats G_GNUC_UNUSED, const Seed *seed) {
    Picture picture = bare_picture(SHEEP_LIST_WIDTH, SHEEP_LIST_HEIGHT, seed);
    for (int tries = between(&picture, 4, 12); tries > 0; tries--)
        try_wall(&picture);
    place_animals(&picture);
    sow(&picture, between(&picture, 12, 24));
    return picture_text(&picture);
}

// Evenly round the edge, clockwise from anywhere.
static void place_flock(Picture *picture, int seats) {
    int right = picture->width - 1, bottom = picture->height - 1, half = right + bottom;
    int first = between(picture, 0, 2 * half - 1);
    for (int seat = 0; seat < seats; seat++) {
        int along = (first + seat * 2 * half / seats) % (2 * half);
        int x = MIN(along % half, right), y = along % half - x;
        picture->cells[along < half ? y : bottom - y][along < half ? x : right - x] = 'S';
    }
}

static void place_wolves_in_middle(Picture *picture, int wolves) {
    while (wolves > 0) {
        int x = between(picture, HEAD_START, picture->width - 1 - HEAD_START);
        int y = between(picture, HEAD_START, picture->height - 1 - HEAD_START);
        if (picture->cells[y][x] == '.') {
            picture->cells[y][x] = 'W';
            wolves--;
        }
    }
}

char *sheep_random_flock_map(int seats, const Seed *seed) {
    int size = 0;
    while (flock_sizes[size].most_seats < seats)
        size++;
    Picture picture = bare_picture(flock_sizes[size].width, flock_sizes[size].height, seed);
    for (int tries = picture.width * picture.height / FLOCK_CELLS_PER_WALL_TRY; tries > 0; tries--)
        try_wall(&picture);
    place_flock(&picture, seats);
    place_wolves_in_middle(&picture, flock_sizes[size].wolves);
    sow(&picture, FLOCK_GRASS_PAIRS + seats * FLOCK_GRASS_PAIRS_PER_SHEEP);
    return picture_text(&picture);
}
