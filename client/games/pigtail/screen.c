#include "common/games/pigtail/rules.h"

#include "client/core/wording.h"
#include "client/drawing/screen_drawing.h"
#include "client/games/pigtail/view.h"
#include "common/base/clock.h"

enum {
    HAND_ROWS = PIGTAIL_SUITS + 2,
    CARD_WIDTH = 9,
    CARD_HEIGHT = 5,
    LOG_COLUMN = 25,
    LOGGED_MOVES = 16,
    MAX_WIDTH = 76,
    MAX_HEIGHT = 27,
    OWN_CARD_SHOWN_MS = 600,
};

typedef struct {
    int seat, taken;
    bool drawn;
    char card[4], beneath[4];
    size_t pile; // its cards afterwards
    int64_t seen_ms;
} LoggedMove;

typedef struct {
    LoggedMove moves[LOGGED_MOVES]; // a ring
    int count;
} Log;

static void see(void *memory, const void *seen) {
    Log *log = memory;
    const Parlor__PigtailView *view = seen;
    const Parlor__PigtailMove *last = view->last;
    // Seats take turns, so the same seat again is a step in which somebody only went out.
    if (!last || (log->count && log->moves[(log->count - 1) % LOGGED_MOVES].seat == last->seat))
        return;
    LoggedMove *move = &log->moves[log->count++ % LOGGED_MOVES];
    *move = (LoggedMove){.seat = last->seat == 1,
                         .taken = last->taken,
                         .drawn = last->drawn,
                         .pile = view->n_pile_cards,
                         .seen_ms = clock_now_ms()};
    g_strlcpy(move->card, last->card, sizeof move->card);
    if (move->pile > 1)
        g_strlcpy(move->beneath, view->pile_cards[move->pile - 2], sizeof move->beneath);
}

// A bot answers at once, so our own move stays on the pile for a moment, unless we select the next.
static const LoggedMove *lingering_move(const Scene *scene) {
    const Log *log = scene->memory;
    if (log->count < 2 || !scene_is_played(scene) || *scene->selection)
        return NULL;
    const LoggedMove *own = &log->moves[(log->count - 2) % LOGGED_MOVES];
    int64_t left_ms = own->seen_ms + OWN_CARD_SHOWN_MS - clock_now_ms();
    if (scene->match->mine != SEAT_BIT(own->seat) || left_ms <= 0)
        return NULL;
    canvas_draw_again_in((int)left_ms + 1);
    return own;
}

static const char *suit_sign(int suit) {
    static const char *const signs[] = {"♠", "♥", "♣", "♦"}, *const letters[] = {"S", "H", "C",
                                                                                 "D"};
    return suit < 0 ? "?" : GLYPH(signs[suit], letters[suit]);
}

static bool is_red(int suit) {
    return suit == 1 || suit == 3;
}

static Style suit_style(int suit) {
    return is_red(suit) ? INK_RED | BOLD : BOLD;
}

static Style face_style(int suit) {
    return (is_red(suit) ? INK_BLOOD : INK_BLACK) | ON(INK_WHITE);
}

// "A♠" for S1. The caller frees it.
static char *card_label(const char *card) {
    int suit = pigtail_view_suit(card);
    const char *rank = suit < 0 ? "" : card + 1;
    return g_strconcat(g_str_equal(rank, "1") ? "A" : rank, suit_sign(suit), NULL);
}

static char *const *hand_of(const Scene *scene, int seat, int *count) {
    const Parlor__PigtailView *view = scene_steady_view(scene);
    bool is_near = seat == scene_steady_seat(scene);
    *count = (int)MIN(is_near ? view->n_my_cards : view->n_their_cards, PIGTAIL_CARDS);
    return is_near ? view->my_cards : view->their_cards;
}

static void draw_suit_row(const Scene *scene, Area row, int seat, int suit) {
    int count, held = 0;
    char *const *cards = hand_of(scene, seat, &count);
    for (int index = 0; index < count; index++)
        held += pigtail_view_suit(cards[index]) == suit;
    int x = draw(row, 1, 0, held ? suit_style(suit) : DIM, "%s%2d ", suit_sign(suit), held);
    int pitch = held * 4 <= row.width - x + 1 ? 4 : 3;
    bool is_movers = scene->may_move && seat == scene->seat;
    for (int index = 0; index < count; index++) {
        if (pigtail_view_suit(cards[index]) != suit)
            continue;
        g_autofree char *label = card_label(cards[index]);
        bool selected = is_movers && g_str_equal(cards[index], scene->selection);
        draw(row, x, 0, selected ? CHOSEN | UNDERLINED : face_style(suit), "%s%s",
             canvas_width(label) < 3 ? " " : "", label);
        if (is_movers)
            canvas_click_area(area_part(row, x, 0, 3, 1), PRESS_ITEM + index);
        x += pitch;
    }
}

static void draw_hand(const Scene *scene, Area area, int seat) {
    int count;
    hand_of(scene, seat, &count);
    bool is_due = scene->match->waiting & SEAT_BIT(seat);
    g_autofree char *title = g_strdup_printf("%s: %d card%s%s", scene->match->names[seat], count,
                                             wording_plural(count), is_due ? ", to move" : "");
    Area inside = draw_box(area, is_due ? scene_ink(scene, seat) : DIM, title);
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        draw_suit_row(scene, area_part(inside, 0, suit, inside.width, 1), seat, suit);
}

static void draw_card(Area area, const char *card) {
    int suit = pigtail_view_suit(card);
    g_autofree char *label = card_label(card);
    Area face = draw_box(area, face_style(suit), NULL);
    draw(face, 0, 0, face_style(suit), "%s", label);
    draw_centred(face, 1, face_style(suit), "%s", suit_sign(suit));
    draw_right(face, 2, face_style(suit), "%s", label);
}

static void draw_deck(const Scene *scene, Area area, const Parlor__PigtailView *view) {
    long cards = 0;
    for (int suit = 0, x = 0; suit < (int)MIN(view->n_deck, PIGTAIL_SUITS); suit++) {
        cards += view->deck[suit];
        x = draw(area, x, CARD_HEIGHT + 1, suit_style(suit), "%s", suit_sign(suit));
        x = draw(area, x, CARD_HEIGHT + 1, PLAIN, "%-2d  ", view->deck[suit]);
    }
    draw(area, 0, 0, BOLD, "Deck %ld", cards);
    Area back = area_part(area, 0, 1, CARD_WIDTH, CARD_HEIGHT);
    Style style = g_str_equal(scene->selection, "draw") ? CHOSEN : INK_BLUE;
    draw_fill(draw_box(back, cards ? style : DIM, NULL), style, cards ? GLYPH("▒", "#") : " ");
    canvas_click_area(back, ' ');
}

static void draw_pile(Area area, const Parlor__PigtailView *view, const LoggedMove *lingering) {
    size_t cards = lingering ? lingering->pile : view->n_pile_cards;
    draw(area, 0, 0, BOLD, "Pile %zu", cards);
    if (!cards)
        draw_box(area_part(area, 0, 1, CARD_WIDTH, CARD_HEIGHT), DIM, NULL);
    if (cards > 1)
        draw_card(area_part(area, 0, 1, CARD_WIDTH, CARD_HEIGHT),
                  lingering ? lingering->beneath : view->pile_cards[cards - 2]);
    if (cards)
        draw_card(area_part(area, cards > 1 ? 4 : 0, 1, CARD_WIDTH, CARD_HEIGHT),
                  lingering ? lingering->card : view->pile_cards[cards - 1]);
}

static void draw_log(const Scene *scene, Area area, bool hides_latest) {
    const Log *log = scene->memory;
    int count = log->count - hides_latest;
    int shown = MIN(MIN(count, LOGGED_MOVES - 1), area.height);
    for (int y = 0; y < shown; y++) {
        const LoggedMove *move = &log->moves[(count - shown + y) % LOGGED_MOVES];
        g_autofree char *label = card_label(move->card);
        Style age = y < shown - 2 ? DIM : PLAIN;
        int x = draw(area_part(area, 0, y, area.width - 19, 1), 0, 0,
                     scene_ink(scene, move->seat) | age, "%s", scene->match->names[move->seat]);
        x = draw(area, x, y, age, " %s %s", move->drawn ? "draws" : "plays", label);
        if (move->taken)
            draw(area, x, y, INK_RED | age, " takes %d", move->taken);
    }
}

static void draw_question(const Scene *scene, Area area, const Parlor__PigtailView *view) {
    int suit = pigtail_view_suit(scene->selection);
    g_autofree char *label = card_label(scene->selection);
    if (!*scene->selection)
        return;
    int x =
        suit < 0 ? draw(area, 1, 0, ACCENT, "Draw?") : draw(area, 1, 0, ACCENT, "Play %s?", label);
    if (suit >= 0 && suit == pigtail_view_suit(view->top))
        x = draw(area, x, 0, BAD, " It takes the pile!");
    int end = draw(area, x + 2, 0, CHOSEN, " Enter yes ");
    canvas_click_area(area_part(area, x + 2, 0, end - x - 2, 1), PRESS_ENTER);
    x = draw(area, end + 1, 0, INVERSE, " Esc no ");
    canvas_click_area(area_part(area, end + 1, 0, x - end - 1, 1), PRESS_ESCAPE);
}

static void draw_pigtail(Scene *scene, Area whole) {
    const Parlor__PigtailView *view = scene_steady_view(scene);
    Area area = area_centred(whole, MAX_WIDTH, MAX_HEIGHT);
    int near = scene_steady_seat(scene), rows = area.height - 2 * HAND_ROWS - 1;
    Area middle = area_part(area, 1, HAND_ROWS, area.width - 1, rows);
    Area cards = area_part(middle, 0, (rows - CARD_HEIGHT - 3) / 2, middle.width, rows);
    draw_hand(scene, area_part(area, 0, 0, area.width, HAND_ROWS), 1 - near);
    draw_deck(scene, cards, view);
    const LoggedMove *lingering = lingering_move(scene);
    draw_pile(area_part(cards, CARD_WIDTH + 1, 0, cards.width, rows), view, lingering);
    int risk = pigtail_view_risk(view);
    if (view->n_pile_cards && !scene->match->result && !lingering)
        draw(cards, 0, CARD_HEIGHT + 2, risk > 25 ? INK_RED : INK_GREEN, "Draw takes pile: %d%%",
             risk);
    draw_log(scene, area_part(middle, LOG_COLUMN, 0, middle.width, rows), lingering);
    draw_hand(scene, area_part(area, 0, HAND_ROWS + rows, area.width, HAND_ROWS), near);
    draw_question(scene, area_part(area, 0, area.height - 1, area.width, 1), view);
    if (!scene_is_played(scene))
        return;
    if (*scene->selection)
        bar_add(PRESS_ENTER, "Enter", "confirm");
    else
        bar_add(' ', "Space", "draw");
    bar_add(PRESS_RIGHT, ARROW_KEYS, "card");
}

// The next card of the suit after the selected one, or else its first.
static bool select_in_suit(Scene *scene, int suit) {
    int count, first = -1, next = -1;
    char *const *cards = hand_of(scene, scene->seat, &count);
    for (int index = count - 1; index >= 0; index--) {
        if (pigtail_view_suit(cards[index]) != suit)
            continue;
        if (g_str_equal(cards[index], scene->selection))
            next = first;
        first = index;
    }
    if (first >= 0)
        scene_select(scene, cards[next >= 0 ? next : first]);
    return first >= 0;
}

// The deck counts as a row, before the suits.
static void select_next_row(Scene *scene, int steps) {
    int rows = PIGTAIL_SUITS + 1, row = pigtail_view_suit(scene->selection) + 1;
    do
        row = (row + rows + steps) % rows;
    while (row && !select_in_suit(scene, row - 1));
    if (!row)
        scene_select(scene, "draw");
}

static bool pigtail_key(Scene *scene, Key key) {
    if (!scene->may_move)
        return false;
    int count, suit = key < 128 ? pigtail_view_suit((char[]){g_ascii_toupper((char)key), 0}) : -1;
    char *const *cards = hand_of(scene, scene->seat, &count);
    if (key == ' ' || key == PRESS_ENTER)
        scene_select_or_play(scene, "draw");
    else if (suit >= 0)
        select_in_suit(scene, suit);
    else if (key == PRESS_LEFT || key == PRESS_RIGHT)
        scene_select_next(scene, key == PRESS_LEFT ? -1 : 1);
    else if (key == PRESS_UP || key == PRESS_DOWN)
        select_next_row(scene, key == PRESS_UP ? -1 : 1);
    else if (key >= PRESS_ITEM && key - PRESS_ITEM < count)
        scene_select_or_play(scene, cards[key - PRESS_ITEM]);
    else
        return false;
    return true;
}

static char *score(const Scene *scene, int seat) {
    int count;
    hand_of(scene, seat, &count);
    return g_strdup_printf("%d card%s", count, wording_plural(count));
}

const ScreenDrawing pigtail_screen_drawing = {
    .keys = "Space\tselect the deck; again to draw\n"
            "arrows, s h c d\tselect a card, or click it\n"
            "Enter, Esc\tconfirm, or cancel\n",
    .memory_size = sizeof(Log),
    .see = see,
    .draw = draw_pigtail,
    .key = pigtail_key,
    .score = score,
};
