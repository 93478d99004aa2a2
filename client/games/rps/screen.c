#include "common/games/rps/rules.h"

#include "client/core/wording.h"
#include "client/drawing/screen_drawing.h"
#include "client/games/rps/view.h"
#include "client/screen/canvas/chart.h"

enum {
    PICTURE_WIDTH = 14,
    PICTURE_PIXEL_ROWS = 10,
    MAX_WIDTH = 90,
    MAX_HEIGHT = 32,
};

// clang-format off
static const char *const pictures[RPS_THROWS + 1][PICTURE_PIXEL_ROWS + 1] = {
    {"              ",
     "     #####    ",
     "   #########  ",
     "  ## ######## ",
     " ## ######### ",
     " #############",
     " ########## ##",
     " ######### ## ",
     "  ########### ",
     "    #######   "},
    {"  ########    ",
     "  #      ##   ",
     "  #      ###  ",
     "  # ####   #  ",
     "  #        #  ",
     "  # ###### #  ",
     "  #        #  ",
     "  # ###### #  ",
     "  #        #  ",
     "  ##########  "},
    {"  ##      ##  ",
     "   ##    ##   ",
     "    ##  ##    ",
     "     ####     ",
     "      ##      ",
     "     ####     ",
     "  ####  ####  ",
     " #   #  #   # ",
     " #   #  #   # ",
     "  ###    ###  "},
    {"              ",
     "     ####     ",
     "    ##  ##    ",
     "        ##    ",
     "       ##     ",
     "      ##      ",
     "      ##      ",
     "              ",
     "      ##      ",
     "              "},
};
// clang-format on

static const char *const labels[RPS_THROWS] = {"r  Rock", "p  Paper", "s  Scissors"};
static const char *const verbs[RPS_THROWS] = {"Rock blunts", "Paper covers", "Scissors cut"};

static void see(void *memory, const void *seen) {
    Curve *curve = memory;
    const Parlor__RpsView *view = seen;
    int64_t rounds = MIN(view->played, RPS_MAX_ROUNDS) - (int64_t)curve->count;
    double points = view->my_points - curve->sum;
    for (int64_t round = 0; round < rounds; round++)
        curve_add(curve, points / (double)rounds);
}

static void draw_hand(const Scene *scene, Area area, int seat, const char *word, bool lost) {
    Move shown = word ? rps_throw_from_text(word) : MOVE_REFUSED;
    draw_centred(area, 0, scene_ink(scene, seat) | BOLD, "%s", scene->match->names[seat]);
    draw_picture(area, (area.width - PICTURE_WIDTH) / 2, 1,
                 lost || shown < 0 ? DIM : scene_ink(scene, seat),
                 pictures[shown < 0 ? RPS_THROWS : shown]);
}

static void draw_words(const Scene *scene, Area area, const Parlor__RpsRound *last) {
    int payoff = rps_view_payoff(last), seat = scene_steady_seat(scene);
    if (!payoff) {
        draw_centred(area, 0, BOLD, "Both chose %s: a tie.", last->mine);
        return;
    }
    const char *verb = verbs[rps_throw_from_text(payoff > 0 ? last->mine : last->theirs)];
    const char *beaten = payoff > 0 ? last->theirs : last->mine;
    int winner = payoff > 0 ? seat : 1 - seat;
    if (scene->match->mine == SEAT_BIT(winner))
        draw_centred(area, 0, GOOD, "%s %s: you win the round.", verb, beaten);
    else
        draw_centred(area, 0, scene->match->mine == SEAT_BIT(seat) ? BAD : BOLD, "%s %s: %s wins.",
                     verb, beaten, scene->match->names[winner]);
}

static void draw_reveal(const Scene *scene, Area area, const Parlor__RpsRound *last) {
    int seat = scene_steady_seat(scene), half = area.width / 2;
    int payoff = last ? rps_view_payoff(last) : 0;
    draw_hand(scene, area_part(area, 0, 0, half - 1, 6), seat, last ? last->mine : NULL,
              payoff < 0);
    draw_hand(scene, area_part(area, half + 1, 0, half - 1, 6), 1 - seat,
              last ? last->theirs : NULL, payoff > 0);
    draw_centred(area, 3, DIM, "vs");
    if (last)
        draw_words(scene, area_part(area, 0, 6, area.width, 1), last);
}

static void draw_choosing(const Scene *scene, Area area) {
    const MatchModel *match = scene->match;
    if (match->result || (!match->mine && match->waiting != 1 && match->waiting != 2))
        return;
    int other = match->mine ? 1 - scene->seat : match->waiting == 1;
    const char *name = match->names[other];
    if (match_model_is_hot_seat(match))
        draw_centred(area, 0, scene_ink(scene, scene->seat) | BOLD, "%s%s%s to choose.",
                     match->waiting & SEAT_BIT(other) ? "" : name,
                     match->waiting & SEAT_BIT(other) ? "" : " has chosen. ",
                     match->names[scene->seat]);
    else if (match->waiting & SEAT_BIT(other))
        draw_centred(area, 0, DIM, "%s is choosing.", name);
    else
        draw_centred(area, 0, INK_YELLOW, "%s has chosen.", name);
}

static void draw_buttons(const Scene *scene, Area area) {
    int width = MIN(area.width / RPS_THROWS, 20);
    Area row = area_centred(area, width * RPS_THROWS, area.height);
    for (Move move = 0; move < RPS_THROWS; move++) {
        const char *word = rps_throw_text(move);
        bool is_sent = g_str_equal(word, scene->sent) && !match_model_is_hot_seat(scene->match);
        Style style = scene->may_move ? ACCENT : DIM;
        if (is_sent || g_str_equal(word, scene->selection))
            style = g_str_equal(word, scene->hint) ? HINTED | INVERSE : CHOSEN;
        draw_button(area_part(row, move * width + 1, 0, width - 2, 3), style, word[0],
                    labels[move]);
    }
    bar_add(PRESS_NOTHING, "r p s", "choose");
}

static void draw_rps(Scene *scene, Area whole) {
    const Parlor__RpsView *view = scene_steady_view(scene);
    const Curve *curve = scene->memory;
    Area area = area_centred(whole, MAX_WIDTH, MAX_HEIGHT);
    int seat = scene_steady_seat(scene), y = 9;
    draw(area, 1, 0, BOLD, "Round %ld of %d",
         (long)view->played + (scene_is_played(scene) && view->played < view->rounds),
         view->rounds);
    if (curve->count > 0)
        draw_right(area_inset(area, 1, 0), 0, PLAIN, "mean score %.0f%%",
                   100 * curve->sum / (double)curve->count);
    draw_reveal(scene, area_part(area, 0, 1, area.width, 7), view->last);
    draw_choosing(scene, area_part(area, 0, 8, area.width, 1));
    if (scene_is_played(scene))
        draw_buttons(scene, area_part(area, 0, y, area.width, 3));
    y += scene->match->mine ? 3 : 0;
    draw_chart(area_part(area, 1, y, area.width - 2, area.height), scene_ink(scene, seat) | BOLD,
               curve);
}

static bool rps_key(Scene *scene, Key key) {
    for (Move move = 0; move < RPS_THROWS; move++)
        if (key == rps_throw_text(move)[0] || key == '1' + move) {
            scene_press(scene, rps_throw_text(move));
            return true;
        }
    if (key != PRESS_LEFT && key != PRESS_RIGHT)
        return false;
    scene_select_next(scene, key == PRESS_LEFT ? -1 : 1);
    return true;
}

static char *score(const Scene *scene, int seat) {
    const Parlor__RpsView *view = scene_steady_view(scene);
    return g_strdup_printf(SCORE_FORMAT,
                           seat == scene_steady_seat(scene) ? view->my_points : view->their_points);
}

const ScreenDrawing rps_screen_drawing = {
    .keys = "r p s, or 1 2 3\trock, paper, scissors; or click a button\n",
    .memory_size = sizeof(Curve),
    .see = see,
    .draw = draw_rps,
    .key = rps_key,
    .score = score,
};
