#include "client/drawing/screen_drawing.h"
#include "client/games/reverse/view.h"
#include "common/games/reverse/list.h"

enum {
    MAX_PITCH = 8,
    MAX_HEIGHT = 36,
    EIGHTHS = 8,
};

typedef struct {
    uint32_t typed_turn; // in which the selection was last typed, so that a digit may follow
} Memory;

static int selected_count(const Scene *scene) {
    return (int)g_ascii_strtoll(scene->selection, NULL, 10);
}

static void draw_bar(Area column, Style style, double fraction) {
    static const char *const tops[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    int eighths = MAX((int)(fraction * column.height * EIGHTHS), 1);
    int top = column.height - eighths / EIGHTHS;
    draw_fill(area_part(column, 0, top, column.width, column.height), style, GLYPH("█", "#"));
    if (eighths % EIGHTHS)
        draw_fill(area_part(column, 0, top - 1, column.width, 1), style,
                  GLYPH(tops[eighths % EIGHTHS], eighths % EIGHTHS < 4 ? "_" : "="));
}

static int pitch_of(Area area, const ReverseList *list) {
    return CLAMP(area.width / list->size, 1, MAX_PITCH);
}

// Where bars are narrow, a number's digits stand one above the other.
static void draw_list(Area whole, const ReverseList *list, int flipped, Style flipped_style) {
    int pitch = pitch_of(whole, list), label_rows = pitch < 3 && list->size > 9 ? 2 : 1;
    Area area = area_centred(whole, pitch * list->size, whole.height);
    int settled = list->size;
    while (settled > 0 && list->numbers[settled - 1] == settled)
        settled--;
    for (int place = 0; place < list->size; place++) {
        int number = list->numbers[place];
        Area column = area_part(area, place * pitch, 0, MAX(pitch - 1, 1), area.height);
        Style style = place < flipped ? flipped_style : place >= settled ? INK_GREEN : INK_BLUE;
        draw_bar(area_part(column, 0, 0, column.width, area.height - label_rows), style,
                 (double)number / list->size);
        Style label = pitch == 1 && place % 2 ? style | INVERSE : style | BOLD;
        if (label_rows == 2)
            draw(column, 0, area.height - 2, label, "%c", number > 9 ? '0' + number / 10 : ' ');
        draw_centred(column, area.height - 1, label, "%d", label_rows == 2 ? number % 10 : number);
        canvas_click_area(column, PRESS_ITEM + place + 1);
    }
}

static void draw_preview(const Scene *scene, Area area, ReverseList list) {
    int count = selected_count(scene), pitch = pitch_of(area, &list);
    if (count < 1 || count > list.size) {
        if (scene->may_move)
            draw_centred(area, 2, DIM, "How many shall I reverse? Type it, or click a bar.");
        return;
    }
    Area row = area_centred(area, pitch * list.size, area.height);
    draw_fill(area_part(row, 0, 0, MAX(count * pitch - 1, count), 1), INK_YELLOW, GLYPH("▔", "^"));
    draw_centred(area, 1, INK_YELLOW | BOLD, "Enter reverses %d, which gives:", count);
    reverse_list_flip(&list, count);
    draw_list(area_part(area, 0, 2, area.width, area.height), &list, count, INK_YELLOW | DIM);
}

static const Parlor__ReverseRacer *racer_of(const Scene *scene, int seat) {
    return reverse_view_racer(scene_view(scene), seat);
}

static void draw_heading(const Scene *scene, Area row) {
    const Parlor__ReverseView *view = scene_view(scene);
    if (scene->seat == SPECTATOR) {
        draw(row, 0, 0, BOLD, "Everybody starts from this list");
        return;
    }
    int x = 0;
    if (scene->match->mine != SEAT_BIT(scene->seat))
        x = draw(row, 0, 0, scene_ink(scene, scene->seat) | BOLD, "%s  ",
                 scene->match->names[scene->seat]);
    x = draw(row, x, 0, BOLD, "Moves: %d", racer_of(scene, scene->seat)->moves);
    draw(row, x, 0, DIM, " (limit %d)", view->move_limit);
    if (racer_of(scene, scene->seat)->done)
        draw_right(row, 0, GOOD, "In order!");
    else if (view->last)
        draw_right(row, 0, DIM, "last reversed %d", view->last);
}

static void draw_reverse(Scene *scene, Area whole) {
    const Parlor__ReverseView *view = scene_view(scene);
    ReverseList list;
    if (!reverse_list_from_numbers(&list, view->list, view->n_list, NULL))
        return;
    Area area = area_centred(area_inset(whole, 1, 0), MAX(list.size * MAX_PITCH, 52), MAX_HEIGHT);
    bool is_sorting = scene_is_played(scene) && !racer_of(scene, scene->seat)->done;
    int split = is_sorting ? area.height * 3 / 5 : area.height;
    draw_heading(scene, area_part(area, 0, 0, area.width, 1));
    draw_list(area_part(area, 0, 2, area.width, split - 2), &list, selected_count(scene),
              INK_YELLOW);
    if (!is_sorting)
        return;
    draw_preview(scene, area_part(area, 0, split, area.width, area.height), list);
    bar_add(PRESS_NOTHING, GLYPH("←→ 1-9", "</> 1-9"), "how many");
    bar_add(PRESS_ENTER, "Enter", "reverse");
}

static void type_digit(Scene *scene, int digit, int size) {
    Memory *memory = scene->memory;
    uint32_t turn = match_model_state(scene->match, scene->seat)->turn;
    int longer = selected_count(scene) * 10 + digit;
    int count = memory->typed_turn == turn && longer <= size ? longer : digit;
    g_autofree char *move = g_strdup_printf("%d", count);
    memory->typed_turn = turn;
    if (count >= 1 && count <= size)
        scene_select(scene, move);
}

static bool reverse_key(Scene *scene, Key key) {
    const Parlor__ReverseView *view = scene_view(scene);
    int size = (int)MIN(view->n_list, REVERSE_MAX_SIZE);
    g_autofree char *clicked = g_strdup_printf("%d", key - PRESS_ITEM);
    if (key >= '0' && key <= '9' && (key != '0' || *scene->selection))
        type_digit(scene, key - '0', size);
    else if (key == PRESS_LEFT || key == PRESS_RIGHT)
        scene_select_next(scene, key == PRESS_LEFT ? -1 : 1);
    else if (key == PRESS_BACKSPACE)
        scene_select(scene, "");
    else if (key > PRESS_ITEM && key - PRESS_ITEM <= size)
        scene_select_or_play(scene, clicked);
    else
        return false;
    return true;
}

static int least_width(const Scene *scene) {
    return (int)MIN(((const Parlor__ReverseView *)scene_view(scene))->n_list, REVERSE_MAX_SIZE) + 2;
}

static char *score(const Scene *scene, int seat) {
    const Parlor__ReverseRacer *racer = racer_of(scene, seat);
    return g_strdup_printf("%s%d", racer->done ? "done " : "", racer->moves);
}

// The result tells the fewest only where the server found it quickly.
static char *epilogue(const Scene *scene) {
    const Parlor__ReverseView *view = scene_view(scene);
    int fewest = view->fewest ? 0 : reverse_view_fewest(view);
    return fewest ? g_strdup_printf("The fewest possible is %d.", fewest) : NULL;
}

const ScreenDrawing reverse_screen_drawing = {
    .keys = "digits, left, right\thow many to reverse, or click a bar\n"
            "Enter\treverse them, or click the bar again\n"
            "0\tgive up\n",
    .memory_size = sizeof(Memory),
    .draw = draw_reverse,
    .key = reverse_key,
    .least_width = least_width,
    .score = score,
    .epilogue = epilogue,
};
