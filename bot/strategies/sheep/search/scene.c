#include "bot/strategies/sheep/search/scene.h"

#include <string.h>

// Enough to solve a map on the first move, but for a very long game in a large maze of dead ends.
enum {
    TABLE_WORK_PER_MOVE = 3000000
};

void scene_clear(Scene *scene) {
    capture_table_free(scene->capture_tables[WOLF_CHASES]);
    capture_table_free(scene->capture_tables[WOLF_ROAMS]);
    terrain_free(scene->terrain);
    memset(scene, 0, sizeof *scene);
}

static uint16_t cell_at(const Scene *scene, int x, int y) {
    return (uint16_t)sheep_field_cell(&scene->terrain->field, x, y);
}

static void read_sheep(Scene *scene, const Parlor__SheepView *view, size_t seat) {
    scene->sheep_count = 0;
    int64_t lead = SHEEP_MAX_TUFTS;
    for (size_t i = 0; i < view->n_sheep; i++) {
        const Parlor__SheepAnimal *sheep = view->sheep[(seat + i) % view->n_sheep];
        if (i == 0 || sheep->alive)
            scene->animals.sheep[scene->sheep_count++] = cell_at(scene, sheep->x, sheep->y);
        if (i > 0 && sheep->alive)
            lead = MIN(lead, (int64_t)view->sheep[seat]->score - sheep->score);
    }
    scene->lead = (int)MAX(lead, -SHEEP_MAX_TUFTS);
}

// Wolves that wait have no path, so which half of a step it is matters only if one is moving.
static void read_wolves(Scene *scene, const Parlor__SheepView *view) {
    scene->wolf_count = (int)view->n_wolves;
    scene->second_half = false;
    for (int i = 0; i < scene->wolf_count; i++) {
        const Parlor__SheepWolf *wolf = view->wolves[i];
        uint8_t move = 0;
        while (wolf->x + sheep_move_x[move] != wolf->to_x ||
               wolf->y + sheep_move_y[move] != wolf->to_y)
            move++;
        scene->animals.wolves[i] = (Wolf){cell_at(scene, wolf->x, wolf->y), move};
        scene->second_half |= move != SHEEP_STAY;
    }
}

// Returns whether any of it was not there before.
static bool read_grass(Scene *scene, const Parlor__SheepView *view) {
    const uint16_t *distances = terrain_distances(scene->terrain, scene->animals.sheep[0]);
    uint16_t tufts[SHEEP_MAX_CELLS] = {0};
    bool has_grown = false;
    scene->grass_count = 0;
    for (size_t i = 0; i < view->n_grass; i++) {
        uint16_t cell = cell_at(scene, view->grass[i]->x, view->grass[i]->y);
        // Grass under the sheep is its own whatever it does.
        if (distances[cell] != SHEEP_NO_PATH && distances[cell] > 0 && tufts[cell]++ == 0) {
            scene->grass[scene->grass_count++] = cell;
            has_grown |= scene->tufts[cell] == 0;
        }
    }
    memcpy(scene->tufts, tufts, sizeof tufts);
    return has_grown;
}

bool scene_read(Scene *scene, const Question *question) {
    const Parlor__SheepView *view = (const Parlor__SheepView *)question->view;
    bool is_new = !scene->terrain || !terrain_matches(scene->terrain, view);
    if (is_new) {
        scene_clear(scene);
        scene->terrain = terrain_new(view);
    }
    scene->terrain->work = 0;
    // A view that another program wrote may leave `played` out.
    scene->tick = view->played > 0 ? (uint32_t)view->played + 1 : question->turn;
    int64_t ticks_left = (int64_t)view->ticks - scene->tick + 1;
    scene->ticks_left = (int)CLAMP(ticks_left, 1, SHEEP_MAX_TICKS);
    read_sheep(scene, view, (size_t)question->seat);
    read_wolves(scene, view);
    return read_grass(scene, view) || is_new;
}

const CaptureTable *scene_capture_table(Scene *scene, WolfHabit habit) {
    if (!scene->capture_tables[habit])
        scene->capture_tables[habit] = capture_table_new(scene->terrain, habit);
    capture_table_solve(scene->capture_tables[habit], scene->ticks_left, TABLE_WORK_PER_MOVE);
    return scene->capture_tables[habit];
}
