#include "client/drawing/screen_drawing.h"

const void *scene_view(const Scene *scene) {
    return match_model_view(scene->match, scene->seat);
}

const void *scene_steady_view(const Scene *scene) {
    return match_model_view(scene->match, match_model_first_seat(scene->match));
}

int scene_steady_seat(const Scene *scene) {
    return scene->match->mine ? match_model_first_seat(scene->match) : 0;
}

Ink scene_ink(const Scene *scene, int seat) {
    const MatchModel *match = scene->match;
    uint32_t colour = seat >= 0 && seat < match->seats ? match->table->seats[seat]->colour : 0;
    return seat_ink(colour ? (int)((colour - 1) % MAX_SEATS) : seat);
}

bool scene_is_played(const Scene *scene) {
    return scene->match->mine && !scene->match->result;
}

void scene_play(Scene *scene, const char *move) {
    if (scene->may_move)
        scene->play(scene->context, scene->seat, move);
}

void scene_press(Scene *scene, const char *move) {
    if (scene->press)
        scene->press(scene->context, move);
}

void scene_select(Scene *scene, const char *move) {
    if (scene->may_move)
        g_strlcpy(scene->selection, move, sizeof scene->selection);
}

void scene_select_or_play(Scene *scene, const char *move) {
    if (g_str_equal(scene->selection, move))
        scene_play(scene, move);
    else
        scene_select(scene, move);
}

void scene_select_next(Scene *scene, int steps) {
    if (!scene->may_move)
        return;
    const Parlor__State *state = match_model_state(scene->match, scene->seat);
    int count = (int)state->n_legal, next = steps > 0 ? 0 : count - 1;
    for (int index = 0; index < count; index++)
        if (g_str_equal(state->legal[index], scene->selection))
            next = (index + count + steps) % count;
    scene_select(scene, state->legal[next]);
}
