#include "client/screen/tournament/tournament_scene.h"

#include "client/screen/app/current_server.h"
#include "client/screen/tournament/standings_drawing.h"
#include "common/base/clock.h"

enum {
    MAX_COLUMNS = 130,
    MAX_ROWS = 40,
    HEAD_ROWS = 3,
    COUNTDOWN_FRAME_MS = 200,
};

int tournament_scene_table_count(const TournamentScene *scene) {
    const Parlor__Tournament *tournament = scene->tournament;
    size_t first = tournament->n_pairings;
    while (first > 0 && tournament->pairings[first - 1]->round == tournament->round)
        first--;
    return (int)(tournament->n_pairings - first);
}

static const Parlor__TournamentPairing *table_at(const TournamentScene *scene, int index) {
    int count = tournament_scene_table_count(scene);
    return index < count
               ? scene->tournament->pairings[(int)scene->tournament->n_pairings - count + index]
               : NULL;
}

const Parlor__TournamentPairing *tournament_scene_chosen(const TournamentScene *scene) {
    return table_at(scene, scene->tables.chosen);
}

static void draw_invitation(const Parlor__Tournament *tournament, const App *app, Area area) {
    g_autofree char *address = current_server_public_address(app);
    draw_centred(draw_box(area_part(area, area.width / 2 - 8, 1, 16, 3), INK_YELLOW, "Code"), 0,
                 INK_YELLOW | BOLD, "%s", tournament->tournament);
    if (!address) {
        draw_paragraph(area, 5, PLAIN, "This server is yours alone, so only bots can come.");
        return;
    }
    g_autofree char *command =
        g_strdup_printf("parlor --server %s join %s", address, tournament->tournament);
    int y = draw_paragraph(area, 5, PLAIN,
                           "People and bots enter with this code, from the menu or a browser, or "
                           "by typing:");
    draw_paragraph(area, y + 1, ACCENT, command);
}

static void draw_heat(const Parlor__TournamentPairing *heat, Area area) {
    for (size_t index = 0; index < heat->n_seats; index++) {
        const Parlor__TournamentSeat *seat = heat->seats[index];
        draw(area, 1, (int)index, seat_ink((int)(seat->entrant % MAX_SEATS)), "%s%s", seat->name,
             seat->fills_in ? " (fills in)" : "");
    }
}

static void draw_tables(TournamentScene *scene, Area area) {
    int end = picker_lay_out(&scene->tables, tournament_scene_table_count(scene), area);
    for (int index = scene->tables.top; index < end; index++) {
        const Parlor__TournamentPairing *pairing = table_at(scene, index);
        g_autofree char *text = tournament_view_pairing(pairing);
        Style style = picker_row_style(&scene->tables, index, area);
        Area row = area_part(area, 1, index - scene->tables.top, area.width - 2, 1);
        int last = draw_right(row, 0, style ? style : GOOD, "%s", pairing->decided ? "" : "live");
        draw(area_part(row, 0, 0, last - 1, 1), 0, 0, style, "%s", text);
    }
}

static void draw_side(TournamentScene *scene, const App *app, Area area) {
    const Parlor__Tournament *tournament = scene->tournament;
    const Parlor__TournamentPairing *heat = tournament_wire_planned_heat(tournament);
    if (tournament->stage == TOURNAMENT_STAGE(FINISHED))
        standings_drawing_podium(tournament, area_inset(draw_box(area, DIM, "Podium"), 1, 0));
    else if (heat)
        draw_heat(heat, draw_box(area, DIM, "Next"));
    else if (tournament->round == 0 && tournament->open)
        draw_invitation(tournament, app, area_inset(draw_box(area, DIM, "Come and play"), 1, 0));
    else
        draw_tables(scene, draw_box(area, DIM, "Tables"));
}

static void draw_head(const TournamentScene *scene, Area area) {
    const Parlor__Tournament *tournament = scene->tournament;
    int64_t left_ms = scene->arrived_ms + tournament->next_ms - clock_now_ms();
    draw_centred(area, 0, INK_YELLOW | BOLD, "%s", tournament->heading);
    if (*tournament->note) {
        draw_centred(area, 1, PLAIN, "%s", tournament->note);
    } else if (left_ms > 0) {
        draw_centred(area, 1, PLAIN, "Starts in %d", (int)((left_ms + 999) / 1000));
        canvas_draw_again_in(COUNTDOWN_FRAME_MS);
    }
    draw_centred(area, 2, HINTED, "%s", tournament_view_own_state(tournament));
}

// The caller frees it.
static char *standings_title(const Parlor__Tournament *tournament) {
    if (!tournament_view_has_results(tournament))
        return g_strdup(tournament_view_is_heats(tournament) ? "Finalists" : "Players");
    return g_strdup_printf("Standings: %s%s", tournament->figure_name,
                           tournament_view_has_tie_breaks(tournament) ? ", tie-break" : "");
}

void tournament_scene_draw(TournamentScene *scene, const App *app, Area whole, const char *prompt) {
    const Parlor__Tournament *tournament = scene->tournament;
    Area area = area_centred(whole, MAX_COLUMNS, MAX_ROWS);
    Area body = area_part(area, 0, HEAD_ROWS, area.width, area.height - HEAD_ROWS - 1);
    draw_head(scene, area);
    draw_centred(area, 2, GOOD, "%s", prompt);
    bool has_bracket = standings_drawing_has_bracket(tournament, body.height - 2);
    if (has_bracket)
        bar_add(PRESS_TAB, "Tab", scene->hides_bracket ? "bracket" : "standings");
    if (has_bracket && !scene->hides_bracket) {
        standings_drawing_bracket(tournament, area_inset(draw_box(body, DIM, "Bracket"), 1, 0),
                                  tournament_scene_chosen(scene));
        return;
    }
    int half = body.width / 2;
    g_autofree char *title = standings_title(tournament);
    Area list = draw_box(area_part(body, 0, 0, half, body.height), DIM, title);
    scene->first_place =
        CLAMP(scene->first_place, 0, MAX((int)tournament->n_standings - list.height, 0));
    if ((int)tournament->n_standings > list.height)
        bar_add(PRESS_PAGE_DOWN, "PgDn", "more");
    standings_drawing_list(tournament, area_inset(list, 1, 0), scene->first_place);
    draw_side(scene, app, area_part(body, half, 0, body.width - half, body.height));
}
