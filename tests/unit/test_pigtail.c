// The rules of pigtail.
#include "common/games/pigtail/rules.h"
#include "pigtail.pb-c.h"
#include "tests/unit/unit.h"

static const Game *const rules = &pigtail_game;
static void *game;
static Scratch *scratch;

static Move code_of(const char *text) {
    Move move = 0;
    while (strcmp(rules->move_text(move), text) != 0)
        assert_true(++move <= PIGTAIL_DRAW);
    return move;
}

// Starts with these cards on top; the rest follow by rank, so that no two in a row share a suit.
static void deal(const char *top_cards) {
    g_auto(GStrv) names = g_strsplit(top_cards, " ", -1);
    uint8_t deck[PIGTAIL_CARDS];
    int size = 0;
    for (; names[size]; size++)
        deck[size] = (uint8_t)code_of(names[size]);
    for (int index = 0; index < PIGTAIL_CARDS; index++) {
        int card = index % PIGTAIL_SUITS * PIGTAIL_RANKS + index / PIGTAIL_SUITS;
        if (!memchr(deck, card, (size_t)size))
            deck[size++] = (uint8_t)card;
    }
    rules->free(game);
    game = pigtail_start_with_deck(deck);
}

static int mover(void) {
    assert_in_range(rules->due(game), SEAT_BIT(0), SEAT_BIT(1));
    return rules->due(game) == SEAT_BIT(1);
}

static void play(const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (char **word = list; *word; word++) {
        const char *why;
        Move moves[2] = {0};
        moves[mover()] = rules->read_move(game, mover(), *word, &why);
        assert_int_not_equal(moves[mover()], MOVE_REFUSED);
        rules->apply(game, moves);
    }
}

static void draw(int times) {
    while (times--)
        play("draw");
}

static const Parlor__PigtailView *view(int seat) {
    return (const Parlor__PigtailView *)rules->view(game, seat, scratch);
}

static void assert_cards(char *const *cards, size_t count, const char *expected) {
    g_autoptr(GString) text = g_string_new("");
    for (size_t index = 0; index < count; index++)
        g_string_append_printf(text, "%s%s", index ? " " : "", cards[index]);
    assert_string_equal(text->str, expected);
}

static void assert_hand(int seat, const char *expected) {
    assert_cards(view(seat)->my_cards, view(seat)->n_my_cards, expected);
}

static void assert_pile(const char *expected) {
    assert_cards(view(0)->pile_cards, view(0)->n_pile_cards, expected);
}

#define assert_counts(counts, ...)                                                                 \
    assert_memory_equal(counts, ((int32_t[]){__VA_ARGS__}), PIGTAIL_SUITS * sizeof(int32_t))

static void assert_ends(double first, double second) {
    assert_int_equal(rules->due(game), 0);
    assert_true(rules->standing(game, 0).score == first);
    assert_true(rules->standing(game, 1).score == second);
}

static const char *meaning(const char *word) {
    const char *why = NULL;
    Move move = rules->read_move(game, mover(), word, &why);
    return move == MOVE_REFUSED ? why : rules->move_text(move);
}

static void assert_narration(const char *expected) {
    g_autoptr(GString) line = g_string_new("");
    rules->narrate(game, 0, NULL, (const char *[]){"ada", "bo"}, line);
    assert_string_equal(line->str, expected);
}

TEST(seat_zero_starts_with_a_full_deck_and_can_only_draw) {
    deal("");
    Move moves[MAX_LEGAL_MOVES];
    assert_int_equal(mover(), 0);
    assert_int_equal(rules->legal(game, 0, moves), 1);
    assert_string_equal(rules->move_text(moves[0]), "draw");
    assert_counts(view(0)->deck, 13, 13, 13, 13);
    assert_string_equal(view(0)->top, "");
    assert_null(view(0)->last);
}

TEST(another_suit_stays_on_the_pile) {
    deal("S5 HK S2");
    draw(3);
    assert_pile("S5 HK S2");
    assert_string_equal(view(0)->top, "S");
    assert_counts(view(0)->pile, 2, 1, 0, 0);
    assert_counts(view(0)->deck, 11, 12, 13, 13);
    assert_int_equal(mover(), 1);
    assert_narration("ada: draws S2");
}

TEST(drawing_the_top_suit_takes_the_pile_and_passes_the_turn) {
    deal("D10 SK S2");
    draw(3);
    assert_hand(0, "S2 SK D10");
    assert_pile("");
    assert_string_equal(view(0)->top, "");
    assert_int_equal(mover(), 1);
    assert_narration("ada: draws S2 -> takes 3 cards");
}

TEST(playing_the_top_suit_takes_the_pile_too) {
    deal("D10 SK S2 D1");
    play("draw draw draw draw d10");
    assert_hand(0, "S2 SK D1 D10");
    assert_narration("ada: plays D10 -> takes 2 cards");
}

TEST(the_legal_moves_are_draw_and_each_card_held) {
    deal("D10 SK S2");
    draw(4);
    Move moves[MAX_LEGAL_MOVES];
    Move expected[] = {PIGTAIL_DRAW, code_of("S2"), code_of("SK"), code_of("D10")};
    assert_int_equal(rules->legal(game, 0, moves), G_N_ELEMENTS(expected));
    assert_memory_equal(moves, expected, sizeof expected);
}

TEST(cards_suits_and_aces_are_read) {
    deal("D10 H1 DJ SK S2");
    draw(6);
    assert_string_equal(meaning("sk"), "SK");
    assert_string_equal(meaning("s"), "S2");
    assert_string_equal(meaning("d"), "D10");
    assert_string_equal(meaning("ha"), "H1");
    assert_string_equal(meaning("h1"), "H1");
    assert_string_equal(meaning("d1"), "That card is not in your hand.");
    assert_string_equal(meaning("c"), "You hold no card of that suit.");
    const char *nonsense[] = {"", "s0", "s11", "s02", "x1", "2s", "dra", "draws", "saa"};
    for (size_t index = 0; index < G_N_ELEMENTS(nonsense); index++)
        assert_true(g_str_has_prefix(meaning(nonsense[index]), "A move is draw"));
}

TEST(each_seat_sees_both_hands_from_its_own_side) {
    deal("S1 S2 H1 C1 C2");
    play("draw draw draw draw draw s2");
    assert_counts(view(0)->mine, 0, 1, 2, 0);
    assert_counts(view(0)->theirs, 1, 0, 0, 0);
    assert_counts(view(1)->mine, 1, 0, 0, 0);
    assert_counts(view(SPECTATOR)->mine, 0, 1, 2, 0);
    assert_cards(view(1)->their_cards, view(1)->n_their_cards, "H1 C1 C2");
    const Parlor__PigtailMove *last = view(0)->last;
    assert_string_equal(last->card, "S2");
    assert_true(last->seat == 1 && !last->drawn && last->taken == 0);
    assert_int_equal(view(0)->moves_since_draw, 1);
}

TEST(the_pile_counts_for_nobody) {
    deal("");
    draw(PIGTAIL_CARDS);
    assert_int_equal(view(0)->n_pile_cards, PIGTAIL_CARDS);
    assert_int_equal(rules->in_play(game), 0);
    assert_ends(0.5, 0.5);
}

TEST(fewer_cards_win) {
    deal("D1 D2");
    draw(PIGTAIL_CARDS);
    assert_hand(1, "D1 D2");
    assert_ends(1, 0);
}

TEST(the_last_card_is_resolved_before_the_end) {
    deal("S1 H1 H2 S2 C1 D1 C2 D2");
    draw(PIGTAIL_CARDS - 2);
    play("s1 draw h1 draw"); // the last card, DK, meets a heart
    assert_hand(0, "H2");
    assert_ends(0, 1);

    deal("D1 S1 S2 H1 C1 D2 H2 C2");
    draw(PIGTAIL_CARDS - 2);
    play("s1 draw d1 draw"); // the last card, DK, meets a diamond
    assert_hand(0, "S2");
    assert_ends(1, 0);
}

// Seat 0 is left with H1 H2 S1, and seat 1 with seven cards.
static void deal_for_stalling(void) {
    deal("S1 H1 H2 S2 H3 S3 H4 S4 H5 H6");
    draw(10);
}

// Each seat in turn takes a pile of three, which leaves the hands' counts as they were.
static void stall(int moves) {
    const char *cycle[] = {"s", "h", "h", "s", "h", "h"};
    for (int move = 0; move < moves; move++)
        play(cycle[move % 6]);
}

TEST(two_hundred_moves_without_a_draw_are_a_tie) {
    deal_for_stalling();
    stall(PIGTAIL_MOVES_TO_TIE);
    assert_int_not_equal(view(0)->n_my_cards, view(1)->n_my_cards);
    assert_ends(0.5, 0.5);
}

TEST(a_draw_starts_the_count_again) {
    deal_for_stalling();
    stall(PIGTAIL_MOVES_TO_TIE - 1);
    assert_int_equal(view(0)->moves_since_draw, 199);
    draw(1);
    assert_int_equal(view(0)->moves_since_draw, 0);
    assert_int_equal(mover(), 0);
}

TEST(a_seat_that_is_out_loses_whatever_it_holds) {
    deal("S1 S2");
    draw(2);
    rules->retire(game, 0);
    assert_ends(0, 1);
    rules->retire(game, 1);
    assert_ends(0, 0);
}

static char *whole_deal(const char *seed_text) {
    Seed seed = seed_from_text(seed_text);
    rules->free(game);
    game = rules->start(NULL, 2, &seed);
    GString *cards = g_string_new("");
    for (int card = 0; card < PIGTAIL_CARDS; card++) {
        draw(1);
        g_string_append(cards, view(0)->last->card);
    }
    return g_string_free(cards, false);
}

TEST(the_seed_decides_the_deal) {
    g_autofree char *first = whole_deal("one");
    g_autofree char *again = whole_deal("one");
    g_autofree char *other = whole_deal("two");
    assert_string_equal(first, again);
    assert_string_not_equal(first, other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seat_zero_starts_with_a_full_deck_and_can_only_draw),
        cmocka_unit_test(another_suit_stays_on_the_pile),
        cmocka_unit_test(drawing_the_top_suit_takes_the_pile_and_passes_the_turn),
        cmocka_unit_test(playing_the_top_suit_takes_the_pile_too),
        cmocka_unit_test(the_legal_moves_are_draw_and_each_card_held),
        cmocka_unit_test(cards_suits_and_aces_are_read),
        cmocka_unit_test(each_seat_sees_both_hands_from_its_own_side),
        cmocka_unit_test(the_pile_counts_for_nobody),
        cmocka_unit_test(fewer_cards_win),
        cmocka_unit_test(the_last_card_is_resolved_before_the_end),
        cmocka_unit_test(two_hundred_moves_without_a_draw_are_a_tie),
        cmocka_unit_test(a_draw_starts_the_count_again),
        cmocka_unit_test(a_seat_that_is_out_loses_whatever_it_holds),
        cmocka_unit_test(the_seed_decides_the_deal),
    };
    scratch = scratch_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rules->free(game);
    scratch_free(scratch);
    return failures;
}
