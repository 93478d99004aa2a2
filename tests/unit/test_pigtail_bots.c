// The built-in pigtail bots, and the champion's network, search and trainer.
#include <math.h>

#include "bot/strategies/pigtail/champion.h"
#include "bot/strategies/pigtail/search.h"
#include "bot/strategies/registry.h"
#include "bot/trainer/learner.h"
#include "pigtail.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

enum {
    SPADES,
    HEARTS,
    CLUBS,
    DIAMONDS
};

static const Network untrained; // it values every position as a tie
static Learner learner;

static LocalBot player_named(const char *name) {
    StrategyChoice choice;
    assert_true(strategy_choose(&choice, name, &pigtail_game, NULL));
    return local_bot_new(&pigtail_game, choice.strategy, 0, 1);
}

static void assert_counter_plays(Position position, const char *expected) {
    int32_t deck[PIGTAIL_SUITS];
    int32_t mine[PIGTAIL_SUITS];
    int32_t theirs[PIGTAIL_SUITS] = {0};
    for (int suit = 0; suit < PIGTAIL_SUITS; suit++) {
        deck[suit] = position.deck[suit];
        mine[suit] = position.mine[suit];
    }
    char *tops[] = {"S", "H", "C", "D", ""};
    Parlor__PigtailView view = {
        .deck = deck, .mine = mine, .theirs = theirs, .top = tops[position.top]};
    g_auto(LocalBot) player = player_named("counter");
    player.question.legal = tops;
    player.question.legal_count = PIGTAIL_SUITS;
    assert_string_equal(local_bot_answer(&player, &view.base), expected);
}

TEST(counter_with_a_small_hand_sheds_only_on_the_likeliest_suit) {
    assert_counter_plays((Position){{2, 5, 5, 1}, {1, 4, 0, 3}, .top = HEARTS}, "D");
    assert_counter_plays((Position){{2, 5, 5, 1}, {1, 4, 0, 3}, .top = CLUBS}, "draw");
    assert_counter_plays((Position){{2, 5, 5, 1}, {0, 4, 0, 0}, .top = HEARTS}, "draw");
}

TEST(counter_otherwise_plays_the_likeliest_suit_or_sheds) {
    assert_counter_plays((Position){{2, 5, 5, 1}, {4, 1, 0, 4}, .top = CLUBS}, "H");
    assert_counter_plays((Position){{2, 5, 5, 1}, {4, 1, 0, 4}, .top = HEARTS}, "S");
    assert_counter_plays((Position){{2, 5, 5, 1}, {1, 0, 2, 0}, .top = NO_SUIT}, "C");
}

TEST(a_search_to_the_end_needs_no_network) {
    // Drawing the spade takes the pile and loses. After the heart, the rival settles for a tie.
    Position position = {.deck = {1, 1}, .mine = {1}, .theirs = {0, 1}, .top = SPADES};
    float values[CHOICES];
    search_value_choices(&untrained, &position, 100, values);
    assert_true(values[CHOICE_DRAW] == -0.5F);
    assert_true(values[CLUBS] == -INFINITY);
}

TEST(the_champion_leaves_the_last_card_to_a_rival_who_must_take_the_pile) {
    Position position = {.deck = {1}, .mine = {1, 3}, .top = CLUBS};
    assert_int_equal(champion_choice(&position, 0), SPADES);
}

TEST(where_every_choice_ties_the_champion_keeps_the_deck) {
    Position position = {{0, 3, 0, 1}, {3, 5, 6, 3}, {6, 0, 6, 7}, .top = CLUBS};
    assert_int_not_equal(champion_choice(&position, 0), CHOICE_DRAW);
}

TEST(near_the_tie_the_champion_draws_if_ahead_and_stalls_if_behind) {
    Position ahead = {.deck = {1, 1}, .mine = {1, 1, 1}, .theirs = {0, 0, 12, 12}, .top = DIAMONDS};
    Position behind = {.deck = {1, 1}, .mine = {0, 0, 12, 12}, .theirs = {9, 9}, .top = DIAMONDS};
    assert_int_equal(champion_choice(&ahead, PIGTAIL_MOVES_TO_TIE - 1), CHOICE_DRAW);
    assert_int_equal(champion_choice(&behind, PIGTAIL_MOVES_TO_TIE - 1), CLUBS);
}

// In half points.
static int champion_score(int deal, int champion_seat) {
    g_autofree char *seed = g_strdup_printf("%d", deal);
    g_autoptr(Play) play = playing_start(&pigtail_game, 2, "", seed);
    g_autoptr(Scratch) scratch = scratch_new();
    LocalBot players[] = {player_named("counter"), player_named("champion")};
    while (!play_is_over(play)) {
        int seat = play_waiting(play) == SEAT_BIT(1);
        LocalBot *player = &players[seat == champion_seat];
        player->question.legal = (char *[]){"S", "H", "C", "D"};
        player->question.legal_count = PIGTAIL_SUITS;
        playing_turn(play, local_bot_answer(player, play_view(play, seat, scratch)));
    }
    return (int)(2 * play_outcomes(play, scratch)[champion_seat]->score);
}

TEST(the_champion_beats_counter) {
    int half_points = 0;
    for (int deal = 0; deal < 8; deal++)
        half_points += champion_score(deal, deal % 2);
    assert_in_range(half_points, 12, 16);
}

TEST(weights_survive_their_file_and_a_cut_file_is_refused) {
    static Network unpacked;
    Random dice = random_from_number(1);
    learner_start(&learner, &dice);
    g_autoptr(GBytes) file = network_pack(&learner.network);
    size_t size;
    const void *bytes = g_bytes_get_data(file, &size);
    assert_in_range(size, 1, 1000000);
    assert_false(network_unpack(bytes, size - 1, &unpacked));
    assert_true(network_unpack(bytes, size, &unpacked));
    for (int index = 0; index < NETWORK_WEIGHTS; index++)
        assert_true(fabsf(((float *)&unpacked)[index] - ((float *)&learner.network)[index]) <
                    2e-4F);
}

TEST(the_learner_fits_the_examples_of_self_play) {
    Example examples[256];
    Random dice = random_from_number(1);
    learner_start(&learner, &dice);
    self_play(&learner.network, 0.9F, &dice, examples, G_N_ELEMENTS(examples));
    double first = learner_step(&learner, examples, G_N_ELEMENTS(examples), 1e-3F);
    double last = first;
    for (int step = 0; step < 30; step++)
        last = learner_step(&learner, examples, G_N_ELEMENTS(examples), 1e-3F);
    assert_true(last < first / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counter_with_a_small_hand_sheds_only_on_the_likeliest_suit),
        cmocka_unit_test(counter_otherwise_plays_the_likeliest_suit_or_sheds),
        cmocka_unit_test(a_search_to_the_end_needs_no_network),
        cmocka_unit_test(the_champion_leaves_the_last_card_to_a_rival_who_must_take_the_pile),
        cmocka_unit_test(where_every_choice_ties_the_champion_keeps_the_deck),
        cmocka_unit_test(near_the_tie_the_champion_draws_if_ahead_and_stalls_if_behind),
        cmocka_unit_test(the_champion_beats_counter),
        cmocka_unit_test(weights_survive_their_file_and_a_cut_file_is_refused),
        cmocka_unit_test(the_learner_fits_the_examples_of_self_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
