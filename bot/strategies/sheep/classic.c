// `grazer` and `voter`, which measure as the crow flies and know nothing of paths.
#include "bot/strategies/sheep/strategies.h"

#include <stdlib.h>

#include "common/games/sheep/field.h"
#include "sheep.pb-c.h"

enum {
    ALARM_DISTANCE = 6,
    GRASS_VOTES = 1,
    WOLF_VOTES = 2,
};

// From the sheep to something else. With nothing there it is (0, 0), which no direction nears.
typedef struct {
    int x, y;
} Offset;

static int length(Offset offset) {
    return abs(offset.x) + abs(offset.y);
}

static bool nears(int direction, Offset offset) {
    return sheep_move_x[direction] * offset.x + sheep_move_y[direction] * offset.y > 0;
}

static Offset nearest_grass(const Parlor__SheepView *view, const Parlor__SheepAnimal *me) {
    Offset nearest = {0, 0};
    for (size_t i = 0; i < view->n_grass; i++) {
        Offset offset = {view->grass[i]->x - me->x, view->grass[i]->y - me->y};
        if (i == 0 || length(offset) < length(nearest))
            nearest = offset;
    }
    return nearest;
}

static Offset nearest_wolf(const Parlor__SheepView *view, const Parlor__SheepAnimal *me) {
    Offset nearest = {0, 0};
    for (size_t i = 0; i < view->n_wolves; i++) {
        Offset offset = {view->wolves[i]->x - me->x, view->wolves[i]->y - me->y};
        if (i == 0 || length(offset) < length(nearest))
            nearest = offset;
    }
    return nearest;
}

static const char *graze(void *memory G_GNUC_UNUSED, const Question *question,
                         Random *dice G_GNUC_UNUSED) {
    const Parlor__SheepView *view = (const Parlor__SheepView *)question->view;
    Offset grass = nearest_grass(view, view->sheep[question->seat]);
    int move = 0;
    while (move != SHEEP_STAY && !nears(move, grass))
        move++;
    return sheep_move_name(move);
}

static int count_votes(const Parlor__SheepView *view, const Parlor__SheepAnimal *me) {
    Offset grass = nearest_grass(view, me), wolf = nearest_wolf(view, me);
    int winner = SHEEP_STAY, most = 0;
    for (int direction = 0; direction < SHEEP_DIRECTIONS; direction++) {
        int votes = nears(direction, grass) ? GRASS_VOTES : 0;
        if (length(wolf) <= ALARM_DISTANCE && nears(direction ^ 1, wolf))
            votes += WOLF_VOTES;
        if (votes > most) {
            most = votes;
            winner = direction;
        }
    }
    return winner;
}

static bool leaves_map(const Parlor__SheepView *view, const Parlor__SheepAnimal *me, int move) {
    int x = me->x + sheep_move_x[move], y = me->y + sheep_move_y[move];
    return x < 0 || x >= view->width || y < 0 || y >= view->height;
}

static bool is_free(const Parlor__SheepView *view, const Parlor__SheepAnimal *me, int move) {
    for (size_t i = 0; i < view->n_stones; i++)
        if (view->stones[i]->x == me->x + sheep_move_x[move] &&
            view->stones[i]->y == me->y + sheep_move_y[move])
            return false;
    return !leaves_map(view, me, move);
}

static int follow_edge(const Parlor__SheepView *view, const Parlor__SheepAnimal *me) {
    if (me->x == view->width - 1)
        return SHEEP_DOWN;
    if (me->y == 0)
        return SHEEP_RIGHT;
    return me->x == 0 ? SHEEP_UP : SHEEP_LEFT;
}

static const char *vote(void *memory G_GNUC_UNUSED, const Question *question, Random *dice) {
    const Parlor__SheepView *view = (const Parlor__SheepView *)question->view;
    const Parlor__SheepAnimal *me = view->sheep[question->seat];
    int move = count_votes(view, me);
    if (leaves_map(view, me, move))
        move = follow_edge(view, me);
    if (is_free(view, me, move))
        return sheep_move_name(move);
    int ways[SHEEP_DIRECTIONS];
    int count = 0;
    for (int direction = 0; direction < SHEEP_DIRECTIONS; direction++)
        if (is_free(view, me, direction))
            ways[count++] = direction;
    return sheep_move_name(count > 0 ? ways[random_below(dice, count)] : SHEEP_STAY);
}

const Strategy sheep_grazer = {
    .name = "grazer",
    .help = "heads for the nearest grass, blind to stones and wolves",
    .choose = graze,
};

const Strategy sheep_voter = {
    .name = "voter",
    .help = "lets the nearest grass and the nearest wolf vote on each step",
    .choose = vote,
};
