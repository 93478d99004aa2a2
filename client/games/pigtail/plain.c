#include "client/core/wording.h"
#include "client/drawing/plain_drawing.h"
#include "client/games/pigtail/view.h"
#include "client/plain/console/output.h"
#include "common/games/pigtail/rules.h"

static void report(const MatchModel *match, int seat G_GNUC_UNUSED, const void *seen,
                   const void *before) {
    const Parlor__PigtailView *view = seen;
    if (!view->last || (before && !pigtail_view_has_moved(before, view)))
        return;
    g_autofree char *move = pigtail_view_move(match, view->last, view->last->card);
    say("%s", move);
}

static void show_hand(const char *name, char *const *cards, size_t count) {
    g_autoptr(GString) list = g_string_new("");
    for (size_t index = 0; index < count; index++)
        g_string_append_printf(list, "%s %s", index ? "" : ":", cards[index]);
    say("%s holds %zu card%s%s", name, count, wording_plural((long)count), list->str);
}

static char *ask(const MatchModel *match, int seat, const void *seen) {
    const Parlor__PigtailView *view = seen;
    g_autoptr(GString) suits = g_string_new("");
    long deck = 0;
    for (size_t suit = 0; suit < MIN(view->n_deck, PIGTAIL_SUITS); suit++) {
        g_string_append_printf(suits, "%s%c %d", suit ? ", " : "", PIGTAIL_SUIT_LETTERS[suit],
                               view->deck[suit]);
        deck += view->deck[suit];
    }
    say("Deck: %ld (%s).", deck, suits->str);
    if (view->n_pile_cards)
        say("Pile: %zu, with %s on top. A draw takes it %d%% of the time.", view->n_pile_cards,
            view->pile_cards[view->n_pile_cards - 1], pigtail_view_risk(view));
    else
        say("Pile: empty.");
    show_hand(match->names[1 - seat], view->their_cards, view->n_their_cards);
    show_hand(match->names[seat], view->my_cards, view->n_my_cards);
    return g_strdup(view->n_my_cards ? "Your move (draw, a card or a suit)?" : "Your move (draw)?");
}

const PlainDrawing pigtail_plain_drawing = {.report = report, .ask = ask};
