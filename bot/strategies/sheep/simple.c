// `forager` and `casual`, which walk to the nearest grass and differ in their care.
#include "bot/strategies/sheep/bots.h"

#include "bot/strategies/sheep/search/safety.h"

enum {
    DAYDREAM_ONE_IN = 7,
    FORESIGHT_TICKS = 6,
};

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    return g_new0(Scene, 1);
}

static void free_scene(void *scene) {
    scene_clear(scene);
    g_free(scene);
}

// Those of the moves that end nearest to grass.
static MoveSet toward_grass(const Scene *scene, MoveSet moves) {
    const SheepField *field = &scene->terrain->field;
    MoveSet best = 0;
    int least = SHEEP_NO_PATH;
    while (moves) {
        int move = take_move(&moves);
        const uint16_t *distances =
            terrain_distances(scene->terrain, scene->animals.sheep[0] + field->offset[move]);
        int distance = SHEEP_NO_PATH;
        for (int i = 0; i < scene->grass_count; i++)
            distance = MIN(distance, distances[scene->grass[i]]);
        if (distance < least)
            best = 0;
        least = MIN(least, distance);
        if (distance == least)
            best |= MOVE_BIT(move);
    }
    return best;
}

static const char *forage(void *scene, const Question *question, Random *dice) {
    scene_read(scene, question);
    MoveSet moves = toward_grass(scene, safety_judge(scene).moves);
    return sheep_move_name(pick_move(moves, random_next(dice)));
}

// The moves that outlast each wolf for a few ticks, if any do.
static MoveSet dodges(Scene *scene) {
    int sheep = scene->animals.sheep[0];
    const CaptureTable *captures = scene_capture_table(scene, WOLF_CHASES);
    MoveSet moves = scene->terrain->open[sheep];
    for (int i = 0; i < scene->wolf_count; i++) {
        Threat threat = scene_threat(scene, &scene->animals, i, scene->second_half);
        moves = capture_table_safe_moves(captures, threat, sheep, moves, FORESIGHT_TICKS);
    }
    return moves ? moves : scene->terrain->open[sheep];
}

static const char *amble(void *scene, const Question *question, Random *dice) {
    scene_read(scene, question);
    MoveSet moves = dodges(scene);
    if (random_below(dice, DAYDREAM_ONE_IN) > 0)
        moves = toward_grass(scene, moves);
    return sheep_move_name(pick_move(moves, random_next(dice)));
}

const Strategy sheep_casual = {
    .name = "casual",
    .help = "ambles to the nearest grass, and sees danger only a few steps ahead",
    .start = start,
    .free = free_scene,
    .choose = amble,
};

const Strategy sheep_forager = {
    .name = "forager",
    .help = "walks to the nearest grass by safe moves",
    .start = start,
    .free = free_scene,
    .choose = forage,
};
