#include <string.h>

#include "common/base/message_json.h"
#include "pigtail.pb-c.h"
#include "tests/unit/game_laws.h"
#include "tests/unit/unit.h"

// The different cards named anywhere in a view, whatever its fields.
static int cards_named(const ProtobufCMessage *view) {
    g_autoptr(GString) json = g_string_new(NULL);
    message_json_append(view, json);
    static const char suits[] = "SHCD", ranks[] = "123456789-JQK";
    uint64_t cards = 0;
    for (const char *quote = json->str; (quote = strchr(quote, '"')); quote++) {
        const char *suit = strchr(suits, quote[1]);
        const char *rank = suit ? strchr(ranks, quote[3] == '0' ? '-' : quote[2]) : NULL;
        if (rank)
            cards |= (uint64_t)1 << (13 * (suit - suits) + (rank - ranks));
    }
    return __builtin_popcountll(cards);
}

// No card is made or lost, and none is named while it is in the deck.
void pigtail_law(const ProtobufCMessage *before, const ProtobufCMessage *after,
                 int viewer G_GNUC_UNUSED, bool over G_GNUC_UNUSED) {
    const Parlor__PigtailView *earlier = (const Parlor__PigtailView *)before;
    const Parlor__PigtailView *view = (const Parlor__PigtailView *)after;
    int in_deck = 0, drawn = 0;
    for (int suit = 0; suit < 4; suit++) {
        assert_int_equal(
            view->deck[suit] + view->pile[suit] + view->mine[suit] + view->theirs[suit], 13);
        in_deck += view->deck[suit];
        drawn += earlier->deck[suit] - view->deck[suit];
    }
    assert_in_range(drawn, 0, 1);
    assert_int_equal(view->n_pile_cards + view->n_my_cards + view->n_their_cards, 52 - in_deck);
    assert_int_equal(cards_named(after), 52 - in_deck);
}
