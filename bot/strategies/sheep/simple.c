// `forager` and `casual`, which walk to the nearest grass and differ in their care.
#include "bot/strategies/sheep/strategies.h"

#include "bot/strategies/sheep/safety/safety.h"

enum {
    DAYDREAM_ONE_IN = 7,
    FORESIGHT_TICKS = 6,
};

static void *start(const Question *first G_GNUC_UNUSED, int parameter G_GNUC_UNUSED) {
    return g_new0(Situation, 1);
}

static void free_situation(void *situation) {
    situation_clear(situation);
    g_free(situation);
}

// Those of the moves that end nearest to grass.
static MoveSet toward_grass(const Situation *situation, MoveSet moves) {
    const SheepField *field = &situation->terrain->field;
    MoveSet best = 0;
    int least = SHEEP_NO_PATH;
    while (moves) {
        int move = take_move(&moves);
        const uint16_t *distances = terrain_distances(
            situation->terrain, situation->animals.sheep[0] + field->offset[move]);
        int distance = SHEEP_NO_PATH;
        for (int i = 0; i < situation->grass_count; i++)
            distance = MIN(distance, distances[situation->grass[i]]);
        if (distance < least)
            best = 0;
        least = MIN(least, distance);
        if (distance == least)
            best |= MOVE_BIT(move);
    }
    return best;
}

static const char *forage(void *situation, const Question *question, Random *dice) {
    if (situation_is_paused(question))
        return sheep_move_name(SHEEP_STAY);
    situation_read(situation, question);
    MoveSet moves = toward_grass(situation, safety_assess(situation).moves);
    return sheep_move_name(pick_move(moves, random_next(dice)));
}

// The moves that outlast each wolf for a few ticks, if any do.
static MoveSet dodges(Situation *situation) {
    int sheep = situation->animals.sheep[0];
    const CaptureTimes *captures = situation_capture_times(situation, WOLF_CHASES);
    MoveSet moves = situation->terrain->open[sheep];
    for (int i = 0; i < situation->wolf_count; i++) {
        Threat threat = situation_threat(situation, &situation->animals, i, situation->second_half);
        moves = capture_times_safe_moves(captures, threat, sheep, moves, FORESIGHT_TICKS);
    }
    return moves ? moves : situation->terrain->open[sheep];
}

static const char *amble(void *situation, const Question *question, Random *dice) {
    if (situation_is_paused(question))
        return sheep_move_name(SHEEP_STAY);
    situation_read(situation, question);
    MoveSet moves = dodges(situation);
    if (random_below(dice, DAYDREAM_ONE_IN) > 0)
        moves = toward_grass(situation, moves);
    return sheep_move_name(pick_move(moves, random_next(dice)));
}

const Strategy sheep_casual = {
    .name = "casual",
    .help = "ambles to the nearest grass, and sees danger only a few steps ahead",
    .start = start,
    .free = free_situation,
    .choose = amble,
};

const Strategy sheep_forager = {
    .name = "forager",
    .help = "walks to the nearest grass by safe moves",
    .start = start,
    .free = free_situation,
    .choose = forage,
};
