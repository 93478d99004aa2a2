#include "client/games/pigtail/view.h"

#include <math.h>

#include "common/games/pigtail/rules.h"

char *pigtail_view_move(const MatchModel *match, const Parlor__PigtailMove *move,
                        const char *card) {
    const char *name = match->names[move->seat == 1], *verb = move->drawn ? "draws" : "plays";
    if (move->taken)
        return g_strdup_printf("%s %s %s and takes %d cards.", name, verb, card, move->taken);
    return g_strdup_printf("%s %s %s.", name, verb, card);
}

bool pigtail_view_has_moved(const Parlor__PigtailView *before, const Parlor__PigtailView *view) {
    return view->last && !(before->last && before->last->seat == view->last->seat &&
                           g_str_equal(before->last->card, view->last->card));
}

int pigtail_view_suit(const char *card) {
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++)
        if (card[0] == PIGTAIL_SUIT_LETTERS[suit])
            return suit;
    return -1;
}

int pigtail_view_risk(const Parlor__PigtailView *view) {
    int top = pigtail_view_suit(view->top);
    double cards = 0;
    for (size_t suit = 0; suit < view->n_deck; suit++)
        cards += MAX(view->deck[suit], 0);
    if (top < 0 || (size_t)top >= view->n_deck || view->deck[top] <= 0)
        return 0;
    return (int)lround(100.0 * view->deck[top] / cards);
}
