// Finds the stretches in which a sheep got nowhere while it could have walked safely towards grass.
#include "bot/strategies/sheep/review_parts.h"

enum {
    MAX_STRETCHES_TOLD = 5,
    MAX_STRETCHES_TRIED = 40,
    STEPS_TRIED = 4, // at the start of each, for a better move
    LEAST_SAFE_TICKS = 12,
};

typedef enum {
    IDLE_BLOCKED,
    IDLE_BACK_AND_FORTH,
    IDLE_STILL,
    IDLE_KINDS, // also for a tick that is none of these
} IdleKind;

// A short wait or a step back is often the way to dodge a wolf.
static const struct {
    const char *name, *deed, *total;
    int least_ticks;
} kinds[] = {
    [IDLE_BLOCKED] = {"blocked", "walked against a stone or the edge",
                      "walking against a stone or the edge", 1},
    [IDLE_BACK_AND_FORTH] = {"back_and_forth", "went back and forth between two cells",
                             "going back and forth", 4},
    [IDLE_STILL] = {"still", "stood still", "standing still", 6},
};

typedef struct {
    IdleKind kind;
    int step, length;
} Stretch;

static IdleKind kind_at(const SheepStory *story, int step) {
    const SheepTick *tick = &story->ticks[step];
    if (!tick->is_alive || tick->eats || tick->grass_count == 0)
        return IDLE_KINDS;
    int from = sheep_tick_cell(tick);
    int to = sheep_field_step(&story->situation.terrain->field, from, tick->move);
    if (to == from)
        return tick->move == SHEEP_STAY ? IDLE_STILL : IDLE_BLOCKED;
    bool goes_back = step > 0 && tick[-1].is_alive && sheep_tick_cell(&tick[-1]) == to;
    return goes_back ? IDLE_BACK_AND_FORTH : IDLE_KINDS;
}

static int longer_first(const void *one, const void *other) {
    return ((const Stretch *)other)->length - ((const Stretch *)one)->length;
}

static GArray *find_stretches(const SheepStory *story) {
    GArray *stretches = g_array_new(false, false, sizeof(Stretch));
    for (int step = 0; step < story->count;) {
        Stretch stretch = {kind_at(story, step), step, 0};
        for (; step < story->count && kind_at(story, step) == stretch.kind; step++)
            stretch.length++;
        if (stretch.kind != IDLE_KINDS && stretch.length >= kinds[stretch.kind].least_ticks)
            g_array_append_val(stretches, stretch);
    }
    g_array_sort(stretches, longer_first);
    return stretches;
}

// The safe steps towards the nearest grass, unless the sheep took one of that way's steps.
static MoveSet better_moves(SheepStory *story, const SheepTick *tick) {
    MoveSet ways =
        terrain_ways(story->situation.terrain, sheep_tick_cell(tick), tick->nearest_grass);
    if (ways & MOVE_BIT(tick->move))
        return 0;
    int ticks[SHEEP_MOVES];
    proof_safe_ticks(&story->situation, &tick->before, ticks);
    int needed = story->situation.wolf_count > 1 ? MIN(LEAST_SAFE_TICKS, tick->before.ticks_left)
                                                 : tick->before.ticks_left;
    return keep_highest(&ways, ticks) >= needed ? ways : 0;
}

static bool tell_stretch(SheepStory *story, const Stretch *stretch) {
    for (int step = stretch->step; step < stretch->step + MIN(stretch->length, STEPS_TRIED);
         step++) {
        const SheepTick *tick = &story->ticks[step];
        MoveSet better = better_moves(story, tick);
        if (!better)
            continue;
        Moment moment = {.kind = kinds[stretch->kind].name,
                         .turn = (uint32_t)step + 1,
                         .step = (uint32_t)step,
                         .played = sheep_move_name(tick->move),
                         .cost = stretch->length};
        sheep_list_better(&moment, better);
        g_autofree char *when = stretch->length == 1
                                    ? g_strdup_printf("On tick %d", step + 1)
                                    : g_strdup_printf("From tick %d to %d", stretch->step + 1,
                                                      stretch->step + stretch->length);
        g_autofree char *then =
            stretch->length == 1 ? g_strdup("") : g_strdup_printf("on tick %d, ", step + 1);
        review_add_moment(story->review, &moment, "%s you %s; %s%s led towards the nearest grass.",
                          when, kinds[stretch->kind].deed, then, moment.better[0]);
        return true;
    }
    return false;
}

void sheep_review_idling(SheepStory *story) {
    g_autoptr(GArray) stretches = find_stretches(story);
    int totals[IDLE_KINDS] = {0}, told = 0;
    for (guint i = 0; i < stretches->len; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        totals[stretch->kind] += stretch->length;
        if (told < MAX_STRETCHES_TOLD && i < MAX_STRETCHES_TRIED)
            told += tell_stretch(story, stretch);
    }
    for (IdleKind kind = 0; kind < IDLE_KINDS; kind++)
        if (totals[kind] > 0)
            review_add_summary(story->review, "You spent %d tick%s %s while there was grass left.",
                               totals[kind], review_plural(totals[kind]), kinds[kind].total);
}
