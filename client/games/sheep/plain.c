#include <unistd.h>

#include "client/drawing/plain_drawing.h"
#include "client/games/sheep/grid.h"
#include "client/plain/console/output.h"
#include "common/rules/settings.h"

enum {
    MAX_SHEEP_ON_EVERY_TICK = 3 // more would fill a terminal several times a second
};

static void show_map(const Parlor__SheepView *view, int seat) {
    static const char letters[] = {
        [CELL_GROUND] = '.',    [CELL_GRASS] = '*', [CELL_STONE] = 'X', [CELL_CAUGHT] = '+',
        [CELL_WOLF_NEXT] = 'w', [CELL_SHEEP] = 's', [CELL_WOLF] = 'W'};
    SheepGrid grid;
    sheep_grid_lay_out(&grid, view, seat);
    for (int y = 0; y < grid.height; y++) {
        char row[SHEEP_GRID_MAX_SIDE + 1] = "";
        for (int x = 0; x < grid.width; x++) {
            Cell cell = grid.cells[y][x];
            row[x] = letters[cell.kind];
            if (cell.kind == CELL_SHEEP && (cell.seat == seat || seat == SPECTATOR))
                row[x] = 'S';
            if (cell.kind == CELL_SHEEP && cell.seat != seat && cell.crowd > 1)
                row[x] = (char)('0' + MIN(cell.crowd, 9));
        }
        say("%s", row);
    }
}

static void show_animals(const MatchModel *match, const Parlor__SheepView *view, SeatSet shown) {
    g_autoptr(GString) line = g_string_new("");
    for (size_t seat = 0; seat < MIN(view->n_sheep, (size_t)match->seats); seat++) {
        const Parlor__SheepAnimal *sheep = view->sheep[seat];
        if (!(shown & SEAT_BIT(seat)))
            continue;
        const char *state = sheep->caught ? "caught at" : (sheep->alive ? "at" : "out at");
        g_string_append_printf(line, " %s %s %d,%d with %d", match->names[seat], state, sheep->x,
                               sheep->y, sheep->score);
        if (sheep->returns_in > 0)
            g_string_append_printf(line, ", back in %d", sheep->returns_in);
        g_string_append_c(line, '.');
    }
    for (size_t index = 0; index < view->n_wolves; index++) {
        const Parlor__SheepWolf *wolf = view->wolves[index];
        g_string_append_printf(line, " Wolf at %d,%d", wolf->x, wolf->y);
        if (wolf->to_x != wolf->x || wolf->to_y != wolf->y)
            g_string_append_printf(line, " going to %d,%d", wolf->to_x, wolf->to_y);
        g_string_append_c(line, '.');
    }
    say("Tick %d of %d:%s", view->played, view->ticks, line->str);
}

static bool has_moved(const Parlor__SheepView *view, const Parlor__SheepView *before, int seat) {
    if (seat < 0 || (size_t)seat >= MIN(view->n_sheep, before->n_sheep))
        return false;
    const Parlor__SheepAnimal *now = view->sheep[seat], *then = before->sheep[seat];
    return now->x != then->x || now->y != then->y;
}

static void report(const MatchModel *match, int seat, const void *view, const void *before) {
    bool paced = match_model_is_paced(match);
    if (!before)
        say("S is %s, W a wolf, w its next cell, * grass and X a stone.",
            seat == SPECTATOR ? "a sheep" : "your sheep, s another");
    if (!before && match->seats > 1)
        say("A digit is that many sheep on one cell.");
    if (!before && paced && match->mine)
        say("A direction is one step; \"go up\" and the like keep going, until \"stay\".");
    if (!before && paced && match->mine)
        say("A tick comes every %d ms; with --set %s=0 the game waits for you.",
            game_tick_ms(match->settings), match->game->pacing->tick_key);
    // A map on every tick of the clock would scroll away what the player is typing.
    if (!before || !paced || seat == SPECTATOR || has_moved(view, before, seat))
        show_map(view, seat);
    bool is_crowded = before && paced && match->mine && match->seats > MAX_SHEEP_ON_EVERY_TICK &&
                      isatty(STDOUT_FILENO);
    show_animals(match, view, is_crowded ? match->mine : SEAT_BIT(match->seats) - 1);
}

static char *ask(const MatchModel *match G_GNUC_UNUSED, int seat G_GNUC_UNUSED,
                 const void *view G_GNUC_UNUSED) {
    return g_strdup("Your move (up, down, left, right or stay)?");
}

const PlainDrawing sheep_plain_drawing = {.report = report, .ask = ask};
