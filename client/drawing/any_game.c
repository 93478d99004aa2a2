// A game that has no drawing of its own.
#include "client/drawing/screen_drawing.h"
#include "common/base/message_json.h"

enum {
    MOVE_ROWS = 5
};

static void draw_fields(const void *view, Area area) {
    g_autoptr(GString) text = g_string_new("");
    message_json_append(view, text);
    g_autoptr(json_t) fields = json_loads(text->str, 0, NULL);
    const char *name;
    json_t *value;
    int y = 0;
    json_object_foreach(fields, name, value) {
        g_autofree char *shown = json_dumps(value, JSON_ENCODE_ANY);
        int x = draw(area, 0, y, ACCENT, "%s: ", name);
        y = draw_paragraph(area_part(area, x, 0, area.width, area.height), y, PLAIN, shown);
    }
}

static void draw_moves(const Scene *scene, Area area) {
    const Parlor__State *state = match_model_state(scene->match, scene->seat);
    for (int index = 0, x = 0, y = 0; index < (int)state->n_legal; index++) {
        const char *move = state->legal[index];
        int width = canvas_width(move) + 2;
        if (x + width > area.width) {
            x = 0;
            y++;
        }
        draw(area, x, y, g_str_equal(move, scene->selection) ? CHOSEN : PLAIN, " %s ", move);
        canvas_click_area(area_part(area, x, y, width, 1), PRESS_ITEM + index);
        x += width;
    }
}

static void draw_any(Scene *scene, Area area) {
    int split = area.height - MOVE_ROWS - 2;
    draw_fields(scene_view(scene), area_part(area, 1, 1, area.width - 2, split - 1));
    if (!scene->may_move)
        return;
    draw_moves(scene,
               draw_box(area_part(area, 0, split, area.width, area.height), INK_CYAN, "Your move"));
    bar_add(PRESS_RIGHT, LEFT_RIGHT_KEYS, "select");
    bar_add(PRESS_ENTER, "Enter", "play");
}

static bool any_key(Scene *scene, Key key) {
    const Parlor__State *state = match_model_state(scene->match, scene->seat);
    if (key == PRESS_LEFT || key == PRESS_RIGHT || key == PRESS_ENTER)
        scene_select_next(scene, key == PRESS_LEFT ? -1 : 1);
    else if (key >= PRESS_ITEM && (size_t)(key - PRESS_ITEM) < state->n_legal)
        scene_select_or_play(scene, state->legal[key - PRESS_ITEM]);
    else
        return false;
    return true;
}

const ScreenDrawing screen_any_game = {
    .keys = "left, right\tselect a move\nEnter\tplay it\n",
    .draw = draw_any,
    .key = any_key,
};
