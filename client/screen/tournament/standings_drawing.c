#include "client/screen/tournament/standings_drawing.h"

#include "client/core/wording.h"

enum {
    PODIUM_STEPS = 3,
    NAMES_ON_A_STEP = 4,
    POINTS_COLUMNS = 7,
    MAX_BRACKET_COLUMN = 30,
    MIN_BRACKET_COLUMN = 15,
};

static Style entrant_style(uint32_t entrant) {
    return seat_ink((int)(entrant % MAX_SEATS));
}

static void draw_standing(const Parlor__Tournament *tournament, Area row, size_t place) {
    const Parlor__TournamentStanding *standing = tournament->standings[place];
    bool is_own = (int)standing->entrant == tournament->you;
    Area rest = row;
    if (tournament_view_has_results(tournament)) {
        g_autofree char *tie_break = tournament_view_points(standing->tie_break);
        if (tournament_view_has_tie_breaks(tournament)) {
            draw_right(rest, 0, DIM, "%s", tie_break);
            rest.width -= POINTS_COLUMNS;
        }
        draw(row, 0, 0, standing->rank == 1 ? INK_YELLOW | BOLD : PLAIN, "%2u.", standing->rank);
        rest.width = draw_right(rest, 0, BOLD, "%s", standing->figure) - 1;
    }
    const char *remark = *standing->status ? standing->status : is_own ? "you" : "";
    int end = draw_right(rest, 0, DIM, "%s", remark);
    draw(area_part(rest, 4, 0, end - 5, 1), 0, 0,
         entrant_style(standing->entrant) | (is_own ? BOLD : PLAIN), "%s", standing->name);
}

void standings_drawing_list(const Parlor__Tournament *tournament, Area area, int first_place) {
    int count = (int)tournament->n_standings;
    int first = CLAMP(first_place, 0, MAX(count - area.height, 0));
    int shown = MIN(count - first, area.height);
    for (int y = 0; y < shown; y++) {
        int place = first + y;
        for (int later = place + 1; y == shown - 1 && later < count; later++)
            if ((int)tournament->standings[later]->entrant == tournament->you)
                place = later;
        draw_standing(tournament, area_part(area, 0, y, area.width, 1), (size_t)place);
    }
}

// Those who share a rank share its step.
static void draw_step(const Parlor__Tournament *tournament, Area column, uint32_t rank) {
    int top = NAMES_ON_A_STEP + 2 * ((int)rank - 1), sharers = 0;
    for (size_t place = 0; place < tournament->n_standings; place++)
        sharers += tournament->standings[place]->rank == rank;
    if (sharers == 0)
        return;
    int y = top - MIN(sharers, NAMES_ON_A_STEP);
    for (size_t place = 0; place < tournament->n_standings && y < top; place++) {
        const Parlor__TournamentStanding *standing = tournament->standings[place];
        if (standing->rank != rank)
            continue;
        if (y == top - 1 && sharers > NAMES_ON_A_STEP)
            draw_centred(column, y++, DIM, "%d more", sharers - NAMES_ON_A_STEP + 1);
        else
            draw_centred(column, y++, entrant_style(standing->entrant) | BOLD, "%s",
                         standing->name);
    }
    Style style = rank == 1 ? INK_YELLOW | BOLD : PLAIN;
    draw_centred(
        draw_box(area_part(column, 0, top, column.width, column.height - top), style, NULL), 0,
        style, "%u", rank);
}

void standings_drawing_podium(const Parlor__Tournament *tournament, Area whole) {
    static const uint32_t ranks[PODIUM_STEPS] = {2, 1, 3};
    Area area = area_centred(whole, whole.width, NAMES_ON_A_STEP + 2 * PODIUM_STEPS + 1);
    int width = area.width / PODIUM_STEPS;
    for (int step = 0; step < PODIUM_STEPS; step++)
        draw_step(tournament, area_part(area, step * width, 0, width - 1, area.height),
                  ranks[step]);
}

// The rounds that are left, the latest included, decide how many meet in one.
static int entrants_in_round(const Parlor__Tournament *tournament, uint32_t round) {
    return 2 << MIN(tournament->rounds - round, MAX_SEATS);
}

bool standings_drawing_has_bracket(const Parlor__Tournament *tournament, int rows) {
    return g_str_equal(tournament->format, "knockout") && tournament->round > 0 &&
           tournament->round <= tournament->rounds &&
           entrants_in_round(tournament, tournament->round) <= rows;
}

static void draw_tie(Area tie, const Parlor__TournamentPairing *pairing, bool is_chosen) {
    bool has_winner = false;
    for (size_t seat = 0; seat < pairing->n_seats; seat++)
        has_winner |= pairing->seats[seat]->won;
    Style frame = is_chosen ? CHOSEN : DIM;
    for (int y = 0; y < 2; y++) {
        Area row = area_part(tie, 0, y, tie.width - 2, 1);
        draw(tie, tie.width - 2, y, frame, "%s", y ? GLYPH("┘", "/") : GLYPH("┐", "\\"));
        const Parlor__TournamentSeat *seat =
            (size_t)y < pairing->n_seats ? pairing->seats[y] : NULL;
        if (!seat) {
            draw(row, 0, 0, DIM, "%s", pairing->note);
            continue;
        }
        int end = row.width;
        if (*pairing->note && pairing->n_seats > 1 && (has_winner ? seat->won : y == 0))
            end = draw_right(row, 0, DIM, "%s", pairing->note);
        else if (pairing->decided && *pairing->match && !*pairing->note)
            end = draw_right(row, 0, seat->won ? BOLD : DIM, SCORE_FORMAT, seat->score);
        else if (!pairing->decided && y == 1)
            end = draw_right(row, 0, is_chosen ? CHOSEN : GOOD, "live");
        draw(area_part(row, 0, 0, end - 1, 1), 0, 0,
             entrant_style(seat->entrant) | (seat->won    ? BOLD
                                             : has_winner ? DIM
                                                          : PLAIN),
             "%s", seat->name);
    }
}

void standings_drawing_bracket(const Parlor__Tournament *tournament, Area area,
                               const Parlor__TournamentPairing *chosen) {
    uint32_t first = tournament->round;
    while (first > 1 && entrants_in_round(tournament, first - 1) <= area.height &&
           (int)(tournament->rounds - first + 2) * MIN_BRACKET_COLUMN <= area.width)
        first--;
    int columns = (int)(tournament->rounds - first) + 1;
    int width = MIN(area.width / columns, MAX_BRACKET_COLUMN);
    int slots = entrants_in_round(tournament, first) / 2;
    int pitch = MIN(area.height / slots, 4);
    area = area_centred(area, width * columns, pitch * slots);
    for (int column = 0; column < columns; column++)
        for (int slot = 0; slot < slots >> column; slot++) {
            int span = pitch << column;
            Area tie = area_part(area, column * width, slot * span + (span - 2) / 2, width, 2);
            const Parlor__TournamentPairing *pairing = NULL;
            for (size_t index = 0; index < tournament->n_pairings; index++)
                if (tournament->pairings[index]->round == first + (uint32_t)column &&
                    tournament->pairings[index]->slot == (uint32_t)slot)
                    pairing = tournament->pairings[index];
            draw_tie(tie,
                     pairing
                         ? pairing
                         : &(Parlor__TournamentPairing){.note = "?", .match = "", .decided = true},
                     pairing && pairing == chosen);
        }
}
