// The review of sheep: the moves that led to a capture, and the ticks that went to waste.
#include "bot/strategies/sheep/review_parts.h"
#include "common/games/sheep/rules.h"

static SheepTick begin_tick(SheepStory *story, const Parlor__SheepView *view) {
    const Review *review = story->review;
    Situation *situation = &story->situation;
    if (!view->sheep[review->seat]->alive)
        return (SheepTick){0};
    Move move = review_coming_move(review, review->seat);
    SheepTick tick = {.is_alive = true,
                      .before = proof_read(situation, view, review->seat),
                      .move = move == MOVE_NOT_YET ? SHEEP_STAY : move,
                      .is_missed = move == MOVE_NOT_YET};
    const uint16_t *distances = terrain_distances(situation->terrain, sheep_tick_cell(&tick));
    tick.grass_count = situation->grass_count;
    for (int i = 0; i < situation->grass_count; i++)
        if (i == 0 || distances[situation->grass[i]] < distances[tick.nearest_grass])
            tick.nearest_grass = situation->grass[i];
    return tick;
}

static GArray *read_ticks(SheepStory *story) {
    Review *review = story->review;
    GArray *ticks = g_array_new(false, false, sizeof(SheepTick));
    g_autoptr(Scratch) scratch = scratch_new();
    const Parlor__SheepView *view = review_view(review, scratch);
    for (;;) {
        SheepTick tick = begin_tick(story, view);
        int score = view->sheep[review->seat]->score;
        if (!replay_step(review->replay, NULL))
            return ticks;
        view = review_view(review, scratch);
        const Parlor__SheepAnimal *sheep = view->sheep[review->seat];
        if (!sheep->alive && !sheep->caught) // it is out, and this tick was not played
            return ticks;
        bool survives = sheep->alive && view->played == view->ticks;
        tick.eats = sheep->score - (survives ? SHEEP_SURVIVAL_POINTS : 0) > score;
        tick.is_caught = tick.is_alive && sheep->caught;
        g_array_append_val(ticks, tick);
    }
}

void sheep_review(Review *review) {
    g_autofree SheepStory *story = g_new0(SheepStory, 1);
    story->review = review;
    g_autoptr(GArray) ticks = read_ticks(story);
    story->ticks = (SheepTick *)ticks->data;
    story->count = (int)ticks->len;
    sheep_review_captures(story);
    sheep_review_idling(story);
    if (story->situation.wolf_count > 0)
        sheep_review_shading(story);
    situation_clear(&story->situation);
}
