#include "bot/strategies/sheep/safety/situation.h"

#include <string.h>

// Enough to solve a map on the first move, but for a very long game in a large maze of dead ends.
enum {
    SOLVING_WORK_PER_MOVE = 3000000
};

void situation_clear(Situation *situation) {
    capture_times_free(situation->captures_by_mode[WOLF_CHASES]);
    capture_times_free(situation->captures_by_mode[WOLF_ROAMS]);
    terrain_free(situation->terrain);
    memset(situation, 0, sizeof *situation);
}

static uint16_t cell_at(const Situation *situation, int x, int y) {
    return (uint16_t)sheep_field_cell(&situation->terrain->field, x, y);
}

static void read_sheep(Situation *situation, const Parlor__SheepView *view, size_t seat) {
    situation->sheep_count = 0;
    int64_t lead = SHEEP_MAX_TUFTS;
    for (size_t i = 0; i < view->n_sheep; i++) {
        const Parlor__SheepAnimal *sheep = view->sheep[(seat + i) % view->n_sheep];
        if (i == 0 || sheep->alive)
            situation->animals.sheep[situation->sheep_count++] =
                cell_at(situation, sheep->x, sheep->y);
        if (i > 0 && sheep->alive)
            lead = MIN(lead, (int64_t)view->sheep[seat]->score - sheep->score);
    }
    situation->lead = (int)MAX(lead, -SHEEP_MAX_TUFTS);
}

// Wolves that wait have no path, so which half of a step it is matters only if one is moving.
static void read_wolves(Situation *situation, const Parlor__SheepView *view) {
    situation->wolf_count = (int)view->n_wolves;
    situation->second_half = false;
    for (int i = 0; i < situation->wolf_count; i++) {
        const Parlor__SheepWolf *wolf = view->wolves[i];
        uint8_t move = 0;
        while (wolf->x + sheep_move_x[move] != wolf->to_x ||
               wolf->y + sheep_move_y[move] != wolf->to_y)
            move++;
        situation->animals.wolves[i] = (Wolf){cell_at(situation, wolf->x, wolf->y), move};
        situation->second_half |= move != SHEEP_STAY;
    }
}

// Returns whether any of it was not there before.
static bool read_grass(Situation *situation, const Parlor__SheepView *view) {
    const uint16_t *distances = terrain_distances(situation->terrain, situation->animals.sheep[0]);
    uint16_t tufts[SHEEP_MAX_CELLS] = {0};
    bool has_grown = false;
    situation->grass_count = 0;
    for (size_t i = 0; i < view->n_grass; i++) {
        uint16_t cell = cell_at(situation, view->grass[i]->x, view->grass[i]->y);
        // Grass under the sheep is its own whatever it does.
        if (distances[cell] != SHEEP_NO_PATH && distances[cell] > 0 && tufts[cell]++ == 0) {
            situation->grass[situation->grass_count++] = cell;
            has_grown |= situation->tufts[cell] == 0;
        }
    }
    memcpy(situation->tufts, tufts, sizeof tufts);
    return has_grown;
}

bool situation_read(Situation *situation, const Question *question) {
    const Parlor__SheepView *view = (const Parlor__SheepView *)question->view;
    bool is_new = !situation->terrain || !terrain_matches(situation->terrain, view);
    if (is_new) {
        situation_clear(situation);
        situation->terrain = terrain_new(view);
    }
    situation->terrain->work = 0;
    // A view that another program wrote may leave `played` out.
    situation->tick = view->played > 0 ? (uint32_t)view->played + 1 : question->turn;
    int64_t ticks_left = (int64_t)view->ticks - situation->tick + 1;
    situation->ticks_left = (int)CLAMP(ticks_left, 1, SHEEP_MAX_TICKS);
    read_sheep(situation, view, (size_t)question->seat);
    read_wolves(situation, view);
    return read_grass(situation, view) || is_new;
}

bool situation_is_paused(const Question *question) {
    return ((const Parlor__SheepView *)question->view)->sheep[question->seat]->returns_in > 0;
}

const CaptureTimes *situation_capture_times(Situation *situation, WolfMode mode) {
    if (!situation->captures_by_mode[mode])
        situation->captures_by_mode[mode] = capture_times_new(situation->terrain, mode);
    capture_times_solve(situation->captures_by_mode[mode], situation->ticks_left,
                        SOLVING_WORK_PER_MOVE);
    return situation->captures_by_mode[mode];
}
