#include "tests/unit/game_laws.h"

#include <string.h>

#include "common/base/message_json.h"
#include "common/games/reverse/list.h"
#include "tests/unit/unit.h"
#include "view.pb-c.h"

static void rps_law(const ProtobufCMessage *before G_GNUC_UNUSED, const ProtobufCMessage *after,
                    int viewer G_GNUC_UNUSED, bool over) {
    const Parlor__RpsView *view = (const Parlor__RpsView *)after;
    double points = view->my_points + view->their_points;
    assert_true(points == view->played || (over && points == view->rounds));
}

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
static void pigtail_law(const ProtobufCMessage *before, const ProtobufCMessage *after,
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

static bool sheep_touched(const Parlor__SheepAnimal *from, const Parlor__SheepAnimal *to,
                          const Parlor__SheepCell *tuft) {
    bool played_tick = to->alive || to->caught > from->caught;
    return played_tick &&
           ((from->x == tuft->x && from->y == tuft->y) || (to->x == tuft->x && to->y == tuft->y));
}

// A tuft goes exactly when a sheep scores it, and a wolf's next step is not told beforehand.
static void sheep_law(const ProtobufCMessage *before, const ProtobufCMessage *after,
                      int viewer G_GNUC_UNUSED, bool over) {
    const Parlor__SheepView *earlier = (const Parlor__SheepView *)before;
    const Parlor__SheepView *view = (const Parlor__SheepView *)after;
    int meals[MAX_SEATS] = {0};
    size_t kept = 0;
    for (size_t index = 0; index < earlier->n_grass; index++) {
        const Parlor__SheepCell *tuft = earlier->grass[index];
        bool eaten = false;
        for (size_t seat = 0; seat < view->n_sheep; seat++)
            if (sheep_touched(earlier->sheep[seat], view->sheep[seat], tuft)) {
                meals[seat]++;
                eaten = true;
            }
        if (eaten)
            continue;
        assert_true(kept < view->n_grass);
        assert_true(view->grass[kept]->x == tuft->x && view->grass[kept]->y == tuft->y);
        kept++;
    }
    assert_int_equal(view->n_grass, kept);
    for (size_t seat = 0; seat < view->n_sheep; seat++)
        assert_int_equal(view->sheep[seat]->score - earlier->sheep[seat]->score,
                         meals[seat] + (over && view->sheep[seat]->alive ? 10 : 0));
    for (size_t index = 0; view->played % 2 == 0 && index < view->n_wolves; index++) {
        const Parlor__SheepWolf *wolf = view->wolves[index];
        assert_true(wolf->x == wolf->to_x && wolf->y == wolf->to_y);
    }
}

// A list changes by its owner's move alone, and no other list or hint is told before the end.
static void reverse_law(const ProtobufCMessage *before, const ProtobufCMessage *after, int viewer,
                        bool over) {
    const Parlor__ReverseView *earlier = (const Parlor__ReverseView *)before;
    const Parlor__ReverseView *view = (const Parlor__ReverseView *)after;
    bool moved =
        viewer != SPECTATOR && view->racers[viewer]->moves > earlier->racers[viewer]->moves;
    int reversed = moved ? view->last : 0;
    ReverseList list;
    assert_true(reverse_list_from_numbers(&list, view->list, view->n_list, NULL));
    for (int place = 0; place < list.size; place++)
        assert_int_equal(view->list[place],
                         earlier->list[place < reversed ? reversed - 1 - place : place]);
    for (size_t seat = 0; seat < view->n_racers; seat++)
        assert_int_equal(view->racers[seat]->n_list, over ? view->n_list : 0);
    assert_true(over || view->fewest == 0);
}

GameLaw *game_law(const Game *game) {
    static const struct {
        const char *game;
        GameLaw *law;
    } laws[] = {
        {"rps", rps_law},
        {"pigtail", pigtail_law},
        {"sheep", sheep_law},
        {"reverse", reverse_law},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(laws); i++)
        if (strcmp(laws[i].game, game->name) == 0)
            return laws[i].law;
    return NULL;
}
