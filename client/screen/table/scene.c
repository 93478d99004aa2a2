#include "client/screen/table/scene.h"

#include "client/core/wording.h"
#include "client/games/drawings.h"

enum {
    PANEL_COLUMNS = 26,
    MAX_PANEL_COLUMNS = 44,
    BESIDE_PANEL_NAME = 16, // the box, the seat's number and its score
    NAME_END_CHARACTERS = 4,
};

Scene *scene_new(const MatchModel *match) {
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.match = match,
                     .drawing = screen_drawing(match->game),
                     .seat = match_model_first_seat(match)};
    scene->lost_cells = g_hash_table_new(NULL, NULL);
    scene->memory = g_malloc0(scene->drawing->memory_size);
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene)
        return;
    g_hash_table_unref(scene->lost_cells);
    g_free(scene->memory);
    g_free(scene->epilogue);
    g_free(scene);
}

void scene_see(Scene *scene, const Parlor__State *state) {
    const void *view = match_model_unwrap(scene->match, state);
    if (!view || state->step < scene->steps_seen)
        return;
    if (scene->drawing->see)
        scene->drawing->see(scene->memory, view);
    scene->steps_seen = state->step + 1;
}

void scene_forget(Scene *scene) {
    scene->steps_seen = 0;
    if (scene->drawing->see)
        memset(scene->memory, 0, scene->drawing->memory_size);
}

static bool has_views(const Scene *scene) {
    return scene_view(scene) && scene_steady_view(scene);
}

static const char *seat_remark(const MatchModel *match, int seat) {
    const Parlor__Seat *told = match->table->seats[seat];
    if (*match_model_fault(match, seat))
        return match_model_fault(match, seat);
    if (match->result)
        return "";
    if (!*match->names[seat] && *told->kept_for)
        return "awaited";
    return told->away ? "away" : told->autopilot ? "auto" : "";
}

static int longest_name(const MatchModel *match) {
    int columns = 0;
    for (int seat = 0; seat < match->seats; seat++)
        columns = MAX(columns, canvas_width(match->names[seat]));
    return columns;
}

// A name that is too long loses its middle, as names that look alike often differ at the end.
static void draw_name(Area row, Style style, const char *name) {
    glong length = g_utf8_strlen(name, -1);
    if (canvas_width(name) > row.width && row.width >= 2 * NAME_END_CHARACTERS) {
        const char *end = g_utf8_offset_to_pointer(name, MAX(length - NAME_END_CHARACTERS, 0));
        row.width = draw_right(row, 0, style, "%s", end);
    }
    draw(row, 0, 0, style, "%s", name);
}

static void draw_player(const Scene *scene, Area row, int seat) {
    const MatchModel *match = scene->match;
    bool has_score = scene->drawing->score && has_views(scene);
    g_autofree char *score = has_score ? scene->drawing->score(scene, seat) : g_strdup("");
    const char *remark = seat_remark(match, seat), *kept_for = match->table->seats[seat]->kept_for;
    int end = draw_right(row, 0, BOLD, "%s", score);
    if (*remark && end > 14)
        end = draw_right(area_part(row, 0, 0, end - 1, 1), 0, INK_YELLOW, "%s", remark);
    draw(row, 0, 0, scene_ink(scene, seat) | BOLD | INVERSE, "%2d", seat + 1);
    draw_name(area_part(row, 3, 0, end - 4, 1),
              !*match->names[seat]           ? DIM
              : match->mine & SEAT_BIT(seat) ? scene_ink(scene, seat) | BOLD
                                             : scene_ink(scene, seat),
              *match->names[seat] ? match->names[seat]
              : *kept_for         ? kept_for
                                  : "open");
}

static void draw_panel(const Scene *scene, Area area, const Chat *chat) {
    int seats = scene->match->seats;
    Area players = draw_box(area_part(area, 0, 0, area.width, seats + 2), DIM, "Players");
    for (int seat = 0; seat < seats; seat++)
        draw_player(scene, area_part(players, 0, seat, players.width, 1), seat);
    if (chat)
        chat_draw(chat,
                  draw_box(area_part(area, 0, seats + 2, area.width, area.height), DIM, "Chat"));
}

static char *describe_placing(const MatchModel *match, int seat, const char *name) {
    const Parlor__Outcome *outcome = match->result->outcomes[seat];
    const char *summary = wording_summary(match, seat);
    GString *line = g_string_new("");
    // Where nobody wins, the ranks are all 1.
    if (match->seats > 1 && (!match->result->text || match->result->text->winners))
        g_string_printf(line, "%u. ", outcome->rank);
    if (*summary)
        g_string_append_printf(line, "%s: %s", name, summary);
    else
        g_string_append_printf(line, "%s: " SCORE_FORMAT, name, outcome->score);
    return g_string_free(line, false);
}

// The title, and the placing of the seat that is looked from, or else the winner's.
static int draw_brief_result(const Scene *scene, Area area, int room, const char *title,
                             int first) {
    int seat = scene->seat == SPECTATOR ? first : scene->seat, rows = MIN(room, 2);
    const char *name = scene->match->mine == SEAT_BIT(seat) ? "You" : scene->match->names[seat];
    g_autofree char *placing = describe_placing(scene->match, seat, name);
    Area foot = area_part(area, 0, area.height - rows, area.width, rows);
    draw_centred(foot, 0, INK_YELLOW | BOLD, "%s", title);
    draw_centred(foot, 1, scene_ink(scene, seat) | BOLD, "%s", placing);
    return rows;
}

// At the foot of the area. Returns the rows that it took.
static int draw_result(Scene *scene, Area area) {
    const MatchModel *match = scene->match;
    if (!scene->epilogue) {
        char *words = scene->drawing->epilogue ? scene->drawing->epilogue(scene) : NULL;
        scene->epilogue = words ? words : g_strdup("");
    }
    int order[MAX_SEATS], rows = 2 + (*scene->epilogue != '\0');
    wording_ranking(match, order);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (int place = 0; place < match->seats; place++) {
        g_ptr_array_add(lines, describe_placing(match, order[place], match->names[order[place]]));
        rows += paragraph_rows(lines->pdata[place], area.width - 4);
    }
    rows = MIN(rows, area.height);
    g_autofree char *verdict = match->seats > 1 ? wording_verdict(match) : NULL;
    g_autofree char *title = g_strjoin(": ", "Game over", verdict, NULL);
    int room = scene->drawing->whole_height ? area.height - scene->drawing->whole_height(scene) : 0;
    bool would_crop = room > 0 && room < rows;
    scene->result_hidden = would_crop != scene->result_toggled;
    if (scene->result_hidden)
        return would_crop ? draw_brief_result(scene, area, room, title, order[0]) : 0;
    Area outside = area_part(area, 0, area.height - rows, area.width, rows);
    Area inside = area_inset(draw_box(outside, INK_YELLOW, title), 1, 0);
    int y = 0;
    for (int place = 0; place < match->seats; place++)
        y = draw_paragraph(inside, y, scene_ink(scene, order[place]) | BOLD, lines->pdata[place]);
    draw(inside, 0, y, PLAIN, "%s", scene->epilogue);
    return rows;
}

Area scene_draw(Scene *scene, Area whole, const Chat *chat) {
    int panel = CLAMP(whole.width / 4, PANEL_COLUMNS, MAX_PANEL_COLUMNS);
    if (has_views(scene) && scene->drawing->whole_width) {
        int spare = whole.width - scene->drawing->whole_width(scene);
        panel = MAX(MIN(MAX(panel, longest_name(scene->match) + BESIDE_PANEL_NAME), spare),
                    PANEL_COLUMNS);
    }
    if (has_views(scene) && scene->drawing->least_width)
        panel = MIN(panel, whole.width - scene->drawing->least_width(scene));
    Area board = area_part(whole, 0, 0, whole.width - panel, whole.height - 1);
    draw_panel(scene, area_part(whole, board.width, 0, panel, board.height), chat);
    if (!has_views(scene))
        return board;
    int taken = scene->match->result ? draw_result(scene, board) : 0;
    scene->drawing->draw(scene, area_part(board, 0, 0, board.width, board.height - taken));
    return board;
}

bool scene_key(Scene *scene, Key key) {
    MoveText selection;
    g_strlcpy(selection, scene->selection, sizeof selection);
    if (key == PRESS_TAB && scene->match->result)
        scene->result_toggled = !scene->result_toggled;
    else if (key == PRESS_ENTER && *selection)
        scene_play(scene, selection);
    else if (key == PRESS_ESCAPE && *selection)
        *scene->selection = '\0';
    else
        return has_views(scene) && scene->drawing->key(scene, key);
    return true;
}

char *scene_help(const Scene *scene, const char *keys) {
    const Game *game = scene->match->game;
    return g_strdup_printf("# %s\n%s\n\n# Keys\n%s%s", game->title, game->rules,
                           scene->match->mine ? scene->drawing->keys : "", keys);
}
