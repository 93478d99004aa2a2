#include "common/games/sheep/random_map.h"

#include <stdlib.h>

#include "common/games/sheep/map.h"

enum {
    WIDTH = SHEEP_LIST_WIDTH,
    HEIGHT = SHEEP_LIST_HEIGHT,
    HEAD_START = 6, // the least number of steps from the wolf to a sheep
};

typedef struct {
    Random dice;
    char cells[HEIGHT][WIDTH + 1]; // each row ends with its newline
} Picture;

static int between(Picture *picture, int least, int most) {
    return least + random_below(&picture->dice, most - least + 1);
}

static void draw_pair(Picture *picture, int x, int y, char symbol) {
    picture->cells[y][x] = symbol;
    picture->cells[HEIGHT - 1 - y][WIDTH - 1 - x] = symbol;
}

// Walls touch neither the edge nor each other, so one can always walk around them.
static void try_wall(Picture *picture) {
    int length = between(picture, 1, 5);
    bool upright = between(picture, 0, 1);
    int width = upright ? 1 : length, height = upright ? length : 1;
    int left = between(picture, 1, WIDTH - 1 - width);
    int top = between(picture, 1, HEIGHT - 1 - height);
    bool touches_twin =
        abs(2 * left + width - WIDTH) <= width && abs(2 * top + height - HEIGHT) <= height;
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
    int start_y = between(picture, 0, HEIGHT - 1);
    draw_pair(picture, 0, start_y, 'S');
    for (int tries = 0;; tries++) {
        int x = between(picture, 0, WIDTH - 1), y = between(picture, 0, HEIGHT - 1);
        int to_first = x + abs(y - start_y);
        int to_second = WIDTH - 1 - x + abs(HEIGHT - 1 - y - start_y);
        if (picture->cells[y][x] == '.' && MIN(to_first, to_second) >= HEAD_START &&
            abs(to_first - to_second) <= tries / (WIDTH * HEIGHT)) {
            picture->cells[y][x] = 'W';
            return;
        }
    }
}

static void sow(Picture *picture) {
    int x = 0, y = 0;
    for (int pairs = between(picture, 12, 24); pairs > 0;) {
        // Half the tufts grow beside the last one, which makes patches.
        bool beside = between(picture, 0, 1);
        x = beside ? between(picture, MAX(x - 1, 0), MIN(x + 1, WIDTH - 1))
                   : between(picture, 0, WIDTH - 1);
        y = beside ? between(picture, MAX(y - 1, 0), MIN(y + 1, HEIGHT - 1))
                   : between(picture, 0, HEIGHT - 1);
        if (picture->cells[y][x] == '.' && picture->cells[HEIGHT - 1 - y][WIDTH - 1 - x] == '.') {
            draw_pair(picture, x, y, '*');
            pairs--;
        }
    }
}

char *sheep_random_map(const Seed *seed) {
    Picture picture = {.dice = random_stream(seed, "map")};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x <= WIDTH; x++)
            picture.cells[y][x] = x < WIDTH ? '.' : '\n';
    for (int tries = between(&picture, 4, 12); tries > 0; tries--)
        try_wall(&picture);
    place_animals(&picture);
    sow(&picture);
    return g_strndup((const char *)picture.cells, sizeof picture.cells);
}
