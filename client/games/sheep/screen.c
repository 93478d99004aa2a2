#include "client/core/wording.h"
#include "client/drawing/screen_drawing.h"
#include "client/games/sheep/grid.h"
#include "common/rules/result_text.h"
#include "common/rules/settings.h"

enum {
    CELL_COLUMNS = 2,
    DIRECTIONS = 4,
    STOP = DIRECTIONS,
    KEY_SETS = 3,
    PAN_CELLS = 3,
    LEAST_COLUMNS = 46, // for the lines above and below the map
};

static const char *const moves[] = {"up", "down", "left", "right", "stay"};
// In a hot seat, each sheep has one set.
static const Key key_sets[KEY_SETS][DIRECTIONS + 1] = {
    {PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT, ' '},
    {'w', 's', 'a', 'd', 'e'},
    {'k', 'j', 'h', 'l', 'u'},
};

typedef struct {
    int left, top; // the first cell in sight
    bool panned;   // by hand, so it follows no sheep
} Memory;

static const Parlor__SheepAnimal *sheep_of(const Scene *scene, int seat) {
    static const Parlor__SheepAnimal nobody = PARLOR__SHEEP_ANIMAL__INIT;
    const Parlor__SheepView *view = scene_view(scene);
    return seat >= 0 && (size_t)seat < view->n_sheep ? view->sheep[seat] : &nobody;
}

static SeatSet living(const Scene *scene) {
    SeatSet seats = 0;
    for (int seat = 0; seat < scene->match->seats; seat++)
        seats |= sheep_of(scene, seat)->alive ? SEAT_BIT(seat) : 0;
    return seats;
}

static bool is_steered(const Scene *scene) {
    FOR_EACH_SEAT (seat, scene->match->mine)
        if (sheep_of(scene, seat)->alive || sheep_of(scene, seat)->returns_in > 0)
            return scene_is_played(scene);
    return false;
}

static const char *arrow(int direction) {
    static const char *const arrows[] = {"↑", "↓", "←", "→"}, *const marks[] = {"^", "v", "<", ">"};
    return GLYPH(arrows[direction], marks[direction]);
}

static int draw_seat_number(const Scene *scene, Area area, int x, int seat) {
    return draw(area, x, 0, scene_ink(scene, seat) | ON(INK_BLACK) | BOLD | INVERSE, "%2d",
                seat + 1);
}

static void draw_sheep(const Scene *scene, Area cell, int seat, int crowd, Style ground) {
    const MatchModel *match = scene->match;
    bool stands_out = match->seats == 1 || match->mine == SEAT_BIT(seat);
    if (crowd > 1)
        draw(cell, 0, 0, INK_WHITE | ON(INK_BLACK) | BOLD | (stands_out ? INVERSE : 0), "%s%c",
             stands_out ? "@" : GLYPH("×", "*"), crowd > 9 ? '+' : '0' + crowd);
    else if (stands_out && canvas_has_emoji())
        draw(cell, 0, 0, ground, "🐑");
    else if (stands_out)
        draw(cell, 0, 0, INK_WHITE | ground | BOLD | INVERSE, "@@");
    else
        draw_seat_number(scene, cell, 0, seat);
}

static void draw_cell(const Scene *scene, Area area, Cell cell, bool is_lost) {
    Style ground = ON(cell.threatened ? INK_BLOOD : is_lost ? INK_SHADE : INK_MEADOW);
    if (is_lost && !canvas_has_colour())
        ground |= UNDERLINED;
    bool pictures = canvas_has_emoji();
    switch ((CellKind)cell.kind) {
    case CELL_GROUND:
        draw(area, 0, 0, INK_MEADOW_LIGHT | ground, "%s",
             is_lost ? GLYPH("░░", "::") : GLYPH("· ", ". "));
        break;
    case CELL_GRASS:
        draw(area, 0, 0, INK_GRASS | ground | BOLD, "%s", pictures ? "🌱" : "\"\"");
        break;
    case CELL_STONE:
        draw(area, 0, 0, INK_STONE | ground, "%s", GLYPH("██", "##"));
        break;
    case CELL_CAUGHT:
        draw(area, 0, 0, INK_WHITE | ground, "xx");
        break;
    case CELL_WOLF_NEXT:
        draw(area, 0, 0, INK_WHITE | ground | BOLD, "%s%s", arrow(cell.heading),
             arrow(cell.heading));
        break;
    case CELL_SHEEP:
        draw_sheep(scene, area, cell.seat, cell.crowd, ground);
        break;
    case CELL_WOLF:
        draw(area, 0, 0, INK_WHITE | ON(INK_BLOOD) | BOLD, "%s", pictures ? "🐺" : "WW");
        break;
    }
}

// Scrolls only when the sheep nears the edge, as a map that always moves is hard to read.
static int follow(int first, int shown, int place) {
    return CLAMP(first, place - shown + 1 + shown / 3, place - shown / 3);
}

static void scroll_map(const Scene *scene, const SheepGrid *grid, int columns, int rows) {
    Memory *memory = scene->memory;
    SeatSet alive = living(scene), ours = alive & scene->match->mine;
    if (!ours && scene->seat != SPECTATOR)
        ours = alive & SEAT_BIT(scene->seat);
    if (alive && !memory->panned) {
        const Parlor__SheepAnimal *sheep = sheep_of(scene, first_seat_of(ours ? ours : alive));
        memory->left = follow(memory->left, columns, CLAMP(sheep->x, 0, grid->width));
        memory->top = follow(memory->top, rows, CLAMP(sheep->y, 0, grid->height));
    }
    memory->left = CLAMP(memory->left, 0, grid->width - columns);
    memory->top = CLAMP(memory->top, 0, grid->height - rows);
}

static void mark_hidden_sides(Area frame, const Memory *memory, const SheepGrid *grid) {
    int columns = (frame.width - 2) / CELL_COLUMNS, rows = frame.height - 2;
    if (memory->top > 0)
        draw(frame, frame.width - 4, 0, ACCENT, "%s", arrow(0));
    if (memory->top + rows < grid->height)
        draw(frame, frame.width - 4, frame.height - 1, ACCENT, "%s", arrow(1));
    if (memory->left > 0)
        draw(frame, 0, frame.height / 2, ACCENT, "%s", arrow(2));
    if (memory->left + columns < grid->width)
        draw(frame, frame.width - 1, frame.height / 2, ACCENT, "%s", arrow(3));
}

// A shared cell has room only for a count, so the map's lower edge says who is in each.
static void draw_crowds(const Scene *scene, Area row) {
    SeatSet alive = living(scene);
    int x = 0;
    FOR_EACH_SEAT (seat, alive) {
        SeatSet company = sheep_grid_company(scene_view(scene), seat);
        if (company == SEAT_BIT(seat) || first_seat_of(company) != seat)
            continue;
        x = draw(row, x, 0, PLAIN, x ? ", " : " together: ");
        FOR_EACH_SEAT (member, company)
            x = draw_seat_number(scene, row, member == seat ? x : draw(row, x, 0, PLAIN, "+"),
                                 member);
    }
    if (x)
        draw(row, x, 0, PLAIN, " ");
}

// Returns its frame.
static Area draw_map(const Scene *scene, Area area) {
    const Memory *memory = scene->memory;
    SheepGrid grid;
    sheep_grid_lay_out(&grid, scene_view(scene), scene->seat);
    int columns = MIN(grid.width, (area.width - 2) / CELL_COLUMNS);
    int rows = MIN(grid.height, area.height - 2);
    scroll_map(scene, &grid, columns, rows);
    Area frame = area_centred(area, columns * CELL_COLUMNS + 2, rows + 2);
    const char *name = settings_text(scene->match->settings, "map_name");
    Area inside = draw_box(frame, INK_GREEN, *name ? name : NULL);
    for (int y = 0; y < rows; y++)
        for (int x = 0; x < columns; x++)
            draw_cell(scene, area_part(inside, x * CELL_COLUMNS, y, CELL_COLUMNS, 1),
                      grid.cells[memory->top + y][memory->left + x],
                      g_hash_table_contains(
                          scene->lost_cells,
                          GINT_TO_POINTER((memory->top + y) * grid.width + memory->left + x)));
    draw_crowds(scene, area_part(area, frame.x - area.x + 1, frame.y - area.y + frame.height - 1,
                                 area.width, 1));
    mark_hidden_sides(frame, memory, &grid);
    return frame;
}

// On the half of the map where our sheep is not.
static void draw_countdown(const Scene *scene, Area map, int left_ms) {
    const Memory *memory = scene->memory;
    g_autofree char *seconds = g_strdup_printf("%d", (left_ms + 999) / 1000);
    bool sheep_is_high = sheep_of(scene, MAX(scene->seat, 0))->y < memory->top + map.height / 2 - 1;
    Area box = {map.x + map.width / 2 - 8, sheep_is_high ? map.y + map.height - 6 : map.y + 1, 16,
                5};
    if (map.height >= 12 && map.width >= box.width)
        draw_banner(draw_box(box, INK_YELLOW, "Get ready"), 0, INK_YELLOW, seconds);
    canvas_draw_again_in(left_ms % 1000 + 1);
}

static void draw_progress(const Scene *scene, Area row, int countdown_ms) {
    const Parlor__SheepView *view = scene_view(scene);
    int x = countdown_ms
                ? draw(row, 0, 0, INK_YELLOW | BOLD, "Starts in %d", (countdown_ms + 999) / 1000)
                : draw(row, 0, 0, BOLD, "Tick %d of %d", view->played, view->ticks);
    int end = draw_right(row, 0, INK_GREEN, "%zu grass", view->n_grass);
    x = MAX(x, 17);
    draw_meter(area_part(row, x + 1, 0, end - x - 3, 1), INK_GREEN,
               view->ticks ? (double)view->played / view->ticks : 0);
}

static void draw_advice(const Scene *scene, Area row) {
    const Parlor__SheepAnimal *sheep = sheep_of(scene, scene->seat);
    const char *picture = canvas_has_emoji() ? "🐑" : "@@";
    if (!scene_is_played(scene))
        return;
    const char *fault = match_model_fault(scene->match, scene->seat);
    if (!is_steered(scene) && *fault)
        draw_centred(row, 0, BAD, "You %s. The others play on.", result_text_fault(fault));
    else if (!is_steered(scene))
        draw_centred(row, 0, BAD, "Caught! The others play on.");
    else if (match_model_is_hot_seat(scene->match))
        draw_centred(row, 0, DIM, "1: arrows, Space   2: wasd, e   3: hjkl, u");
    else if (sheep->returns_in > 0)
        draw_centred(row, 0, BAD, "Caught! You are back in %d tick%s.", sheep->returns_in,
                     wording_plural(sheep->returns_in));
    else if (*scene->heading)
        draw_centred(row, 0, PLAIN, "Going %s", scene->heading);
    else if (match_model_is_paced(scene->match))
        draw_centred(row, 0, DIM, "You are %s. Tap for a step, hold to set off.", picture);
    else
        draw_centred(row, 0, DIM, "You are %s. Eat, and flee the wolf.%s", picture,
                     canvas_has_emoji() ? " p: letters" : "");
}

// The map in its frame, under the line of progress.
static int whole_height(const Scene *scene) {
    const Parlor__SheepView *view = scene_view(scene);
    return CLAMP(view->height, 0, SHEEP_GRID_MAX_SIDE) + 3;
}

static void draw_field(Scene *scene, Area whole) {
    const Parlor__SheepView *view = scene_view(scene);
    int width = CLAMP(view->width, 0, SHEEP_GRID_MAX_SIDE) * CELL_COLUMNS + 4;
    int advice_rows = scene->match->result ? 0 : 1;
    Area area =
        area_centred(whole, MAX(width, LEAST_COLUMNS + 2), whole_height(scene) + advice_rows);
    int countdown_ms = match_model_countdown_ms(scene->match);
    draw_progress(scene, area_part(area, 1, 0, area.width - 2, 1), countdown_ms);
    Area map = draw_map(scene, area_part(area, 0, 1, area.width, area.height - 1 - advice_rows));
    if (countdown_ms)
        draw_countdown(scene, map, countdown_ms);
    draw_advice(scene, area_part(area, 0, area.height - 1, area.width, 1));
    if (is_steered(scene)) {
        bar_add(PRESS_NOTHING, ARROW_KEYS, "steer");
        bar_add(' ', "Space", "stop");
    } else if (map.width < width - 2 || map.height - 2 < view->height) {
        bar_add(PRESS_NOTHING, "wasd", "scroll");
    }
    if (!scene->match->mine && canvas_has_emoji())
        bar_add('p', "p", "letters");
}

static void steer(Scene *scene, int key_set, int direction) {
    int place = 0;
    FOR_EACH_SEAT (seat, scene->match->mine) {
        if (match_model_is_hot_seat(scene->match) && place++ % KEY_SETS != key_set)
            continue;
        scene->play(scene->context, seat, moves[direction]);
    }
}

static void pan(Memory *memory, int direction) {
    memory->panned = direction != STOP;
    memory->top += PAN_CELLS * ((direction == 1) - (direction == 0));
    memory->left += PAN_CELLS * ((direction == 3) - (direction == 2));
}

static bool sheep_key(Scene *scene, Key key) {
    if (key == 'p') {
        canvas_switch_emoji();
        return true;
    }
    for (int key_set = 0; key_set < KEY_SETS; key_set++)
        for (int direction = 0; direction <= STOP; direction++) {
            if (key != key_sets[key_set][direction])
                continue;
            if (is_steered(scene))
                steer(scene, key_set, direction);
            else
                pan(scene->memory, direction);
            return true;
        }
    return false;
}

static int whole_width(const Scene *scene) {
    const Parlor__SheepView *view = scene_view(scene);
    return MAX(CLAMP(view->width, 0, SHEEP_GRID_MAX_SIDE) * CELL_COLUMNS + 2, LEAST_COLUMNS);
}

static char *score(const Scene *scene, int seat) {
    const Parlor__SheepAnimal *sheep = sheep_of(scene, seat);
    bool is_caught = sheep->caught && !*match_model_fault(scene->match, seat);
    return g_strdup_printf("%s%d", is_caught ? "caught " : "", sheep->score);
}

const ScreenDrawing sheep_screen_drawing = {
    .keys = "arrows, wasd, hjkl\ttap for a step, or hold to set off; the sheep\n"
            "\tthen keeps going, and a tap turns it. Watchers scroll\n"
            "Space\tstop\n"
            "p\tpictures or letters\n"
            "\tIn a hot seat each sheep has one set of keys,\n"
            "\tsets off at a tap, and stops with Space, e or u.\n",
    .memory_size = sizeof(Memory),
    .draw = draw_field,
    .key = sheep_key,
    .whole_width = whole_width,
    .whole_height = whole_height,
    .score = score,
};
