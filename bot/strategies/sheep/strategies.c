#include "bot/strategies/sheep/strategies.h"

#include <stdlib.h>

#include "common/games/sheep/limits.h"
#include "sheep.pb-c.h"

static bool is_on_map(const Parlor__SheepView *view, int x, int y) {
    return x >= 0 && x < view->width && y >= 0 && y < view->height;
}

static bool are_on_map(const Parlor__SheepView *view, Parlor__SheepCell *const *cells,
                       size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!cells[i] || !is_on_map(view, cells[i]->x, cells[i]->y))
            return false;
    return true;
}

static bool wolf_is_sound(const Parlor__SheepView *view, const Parlor__SheepWolf *wolf) {
    return wolf && is_on_map(view, wolf->x, wolf->y) && is_on_map(view, wolf->to_x, wolf->to_y) &&
           abs(wolf->to_x - wolf->x) + abs(wolf->to_y - wolf->y) <= 1;
}

static bool view_is_sound(const Question *question) {
    const Parlor__SheepView *view = (const Parlor__SheepView *)question->view;
    if (view->width > SHEEP_MAX_SIDE || view->height > SHEEP_MAX_SIDE ||
        view->n_sheep > MAX_SEATS || view->n_wolves > SHEEP_MAX_WOLVES ||
        view->n_grass > SHEEP_MAX_TUFTS || question->seat < 0 ||
        (size_t)question->seat >= view->n_sheep)
        return false;
    for (size_t i = 0; i < view->n_sheep; i++)
        if (!view->sheep[i] || !is_on_map(view, view->sheep[i]->x, view->sheep[i]->y))
            return false;
    for (size_t i = 0; i < view->n_wolves; i++)
        if (!wolf_is_sound(view, view->wolves[i]))
            return false;
    return are_on_map(view, view->grass, view->n_grass) &&
           are_on_map(view, view->stones, view->n_stones);
}

const StrategySet sheep_strategies = {
    .strategies = (const Strategy *const[]){&sheep_grazer, &sheep_voter, &sheep_casual,
                                            &sheep_forager, &sheep_champion, NULL},
    .view_is_sound = view_is_sound,
};
