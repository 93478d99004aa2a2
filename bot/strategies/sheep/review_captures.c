// Traces each capture back to the last tick on which a move is proved to have avoided it.
#include "bot/strategies/sheep/review_parts.h"

enum {
    NO_CELL = -1,
    MAX_CAPTURES_TRACED = 20,
    MAX_PLAYED_ON = 3,
    // Short of a proof for the whole game, a move must outlast the capture by this many ticks.
    LEAST_REPRIEVE = 6,
    MAX_SHADING_WORK = 20000000, // steps times cells times wolves
    MAX_SHADED_CELLS = 400000,   // in all steps together
    SHADED_BEFORE_MISTAKE = 6,   // steps, where not all are shaded
    MAX_SHADED_AFTER_MISTAKE = 24,
};

typedef struct {
    int step;
    MoveSet safe;
    int ticks; // that they are all proved to last
} LastChance;

static int cell_after(const SheepStory *story, const SheepTick *tick) {
    return sheep_field_step(&story->situation.terrain->field, sheep_tick_cell(tick), tick->move);
}

// The latest step of the life that ends on `capture` with a move that lasts through tick `goal`.
static bool find_last_chance(SheepStory *story, int capture, int goal, LastChance *chance) {
    int earliest = story->situation.wolf_count > 1 ? MAX(goal - ESCAPE_HORIZON, 0) : 0;
    for (int step = capture; step >= earliest && story->ticks[step].is_alive; step--) {
        const SheepTick *tick = &story->ticks[step];
        int ticks[SHEEP_MOVES];
        proof_safe_ticks(&story->situation, &tick->before, ticks);
        int played = cell_after(story, tick) == sheep_tick_cell(tick) ? SHEEP_STAY : tick->move;
        *chance = (LastChance){.step = step, .safe = MOVE_BIT(SHEEP_MOVES) - 1};
        chance->ticks = keep_highest(&chance->safe, ticks);
        if (step + chance->ticks >= goal && step + ticks[played] < goal)
            return true;
    }
    return false;
}

// Whether `to` is filled when dead ends are filled in from their tips, as far as `from` at most.
static bool is_dead_end(const Terrain *terrain, int from, int to) {
    const SheepField *field = &terrain->field;
    g_autofree int *filled_neighbours = g_new0(int, (size_t)field->cell_count);
    g_autofree bool *is_filled = g_new0(bool, (size_t)field->cell_count);
    for (int tip = 0; tip < field->cell_count; tip++)
        for (int cell = tip; !field->blocked[cell] && !is_filled[cell] && cell != from;) {
            MoveSet steps = terrain->open[cell] & ~MOVE_BIT(SHEEP_STAY);
            if (__builtin_popcount(steps) - filled_neighbours[cell] > 1)
                break;
            is_filled[cell] = true;
            for (int here = cell; steps;) {
                int next = here + field->offset[take_move(&steps)];
                filled_neighbours[next]++;
                cell = is_filled[next] ? cell : next;
            }
        }
    return is_filled[to];
}

static void append_deed(const SheepStory *story, const SheepTick *tick, GString *text) {
    const Terrain *terrain = story->situation.terrain;
    int from = sheep_tick_cell(tick), to = cell_after(story, tick);
    if (tick->move == SHEEP_STAY)
        g_string_append(text, tick->is_missed ? "made no move in time" : "stood still");
    else
        g_string_append_printf(text, "went %s", sheep_move_name(tick->move));
    bool is_inside = is_dead_end(terrain, NO_CELL, from);
    if (to == from)
        g_string_append_printf(text, "%s%s",
                               tick->move == SHEEP_STAY ? "" : ", against a stone or the edge",
                               is_inside ? ", in a dead end" : "");
    else if (is_dead_end(terrain, from, to))
        g_string_append(text, is_inside ? ", further into a dead end" : ", into a dead end");
}

static void append_safe_moves(MoveSet safe, GString *text) {
    const char *verb = safe & (safe - 1) ? " were safe" : " was safe";
    while (safe) {
        int move = take_move(&safe);
        g_string_append(text, move == SHEEP_STAY ? "staying" : sheep_move_name(move));
        g_string_append(text, !safe ? verb : safe & (safe - 1) ? ", " : " and ");
    }
}

static json_t *tell_last_chance(SheepStory *story, const LastChance *chance, int capture) {
    const SheepTick *tick = &story->ticks[chance->step];
    bool is_for_good = chance->ticks == tick->before.ticks_left;
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "On tick %d you ", chance->step + 1);
    append_deed(story, tick, text);
    g_string_append(text, capture == chance->step ? ", and were caught; " : "; ");
    append_safe_moves(chance->safe, text);
    if (!is_for_good)
        g_string_append_printf(text, " for at least %d ticks", chance->ticks);
    if (capture > chance->step)
        g_string_append_printf(text, ". After that %s, and you were caught on tick %d",
                               story->situation.wolf_count == 1 && is_for_good
                                   ? "the wolf could force a capture"
                                   : "no sure escape was found",
                               capture + 1);
    Moment moment = {.kind = "caught",
                     .turn = (uint32_t)chance->step + 1,
                     .step = (uint32_t)chance->step,
                     .played = sheep_move_name(tick->move),
                     .is_fatal = true};
    for (int step = capture + 1; step < story->count && !story->ticks[step].is_alive; step++)
        moment.cost++;
    if (capture + 1 + (int)moment.cost == story->count)
        moment.cost = story->ticks[capture].before.ticks_left - 1;
    sheep_list_better(&moment, chance->safe);
    json_t *json = review_add_moment(story->review, &moment, "%s.", text->str);
    json_object_set_new(json, "safe_ticks", json_integer(chance->ticks));
    return json;
}

static void trace_capture(SheepStory *story, int capture, bool plays_on) {
    int last_tick = capture + story->ticks[capture].before.ticks_left;
    LastChance chance;
    if (!(story->situation.wolf_count == 1 &&
          find_last_chance(story, capture, last_tick, &chance)) &&
        !find_last_chance(story, capture, MIN(capture + 1 + LEAST_REPRIEVE, last_tick), &chance)) {
        review_add_summary(story->review,
                           "No move could be proved to avoid the capture on tick %d.", capture + 1);
        return;
    }
    json_t *moment = tell_last_chance(story, &chance, capture);
    if (plays_on)
        json_object_set_new(
            moment, "play_on",
            sheep_review_play_on(story->review, (uint32_t)chance.step, chance.safe));
}

void sheep_review_captures(SheepStory *story) {
    Review *review = story->review;
    int captures = 0, last = 0;
    for (int step = 0; step < story->count; step++)
        if (story->ticks[step].is_caught) {
            captures++;
            last = step;
        }
    if (captures == 0)
        review_add_summary(review, "You were never caught.");
    else if (captures == 1)
        review_add_summary(review, "You were caught on tick %d.", last + 1);
    else if (captures <= MAX_CAPTURES_TRACED)
        review_add_summary(review, "You were caught %d times.", captures);
    else
        review_add_summary(review, "You were caught %d times. The first %d are reviewed.", captures,
                           MAX_CAPTURES_TRACED);
    for (int step = 0, traced = 0; step < story->count && traced < MAX_CAPTURES_TRACED; step++)
        if (story->ticks[step].is_caught) {
            trace_capture(story, step,
                          traced < (review->detail == REVIEW_FULL ? MAX_PLAYED_ON : 1));
            traced++;
        }
}

static bool is_near_fatal_moment(const Review *review, int step) {
    const json_t *moments = json_object_get(review->json, "moments");
    for (size_t i = 0; i < json_array_size(moments); i++) {
        const json_t *moment = json_array_get(moments, i);
        json_int_t after = step - json_integer_value(json_object_get(moment, "step"));
        if (json_is_true(json_object_get(moment, "fatal")) && after >= -SHADED_BEFORE_MISTAKE &&
            after <= MAX_SHADED_AFTER_MISTAKE)
            return true;
    }
    return false;
}

void sheep_review_shading(SheepStory *story) {
    const SheepField *field = &story->situation.terrain->field;
    bool shades_all =
        story->review->detail == REVIEW_FULL &&
        (long)story->count * field->cell_count * story->situation.wolf_count <= MAX_SHADING_WORK;
    json_t *steps = json_object();
    g_autoptr(GArray) cells = g_array_new(false, false, sizeof(int));
    for (int step = 0, shaded = 0; step < story->count && shaded < MAX_SHADED_CELLS; step++) {
        if (!story->ticks[step].is_alive ||
            !(shades_all || is_near_fatal_moment(story->review, step)))
            continue;
        proof_lost_cells(&story->situation, &story->ticks[step].before, g_array_set_size(cells, 0));
        json_t *list = json_array();
        for (guint i = 0; i < cells->len; i++, shaded++) {
            int cell = g_array_index(cells, int, i);
            json_array_append_new(list, json_integer(sheep_field_y(field, cell) * field->width +
                                                     sheep_field_x(field, cell)));
        }
        g_autofree char *key = g_strdup_printf("%d", step);
        json_object_set_new(steps, key, list);
    }
    if (json_object_size(steps) > 0)
        json_object_set(story->review->json, "lost_cells", steps);
    json_decref(steps);
}
