#include <math.h>

#include "common/results/standings.h"
#include "tests/unit/unit.h"

static bool read_game(const void *games, size_t index, GameResult *game) {
    *game = ((const GameResult *)games)[index];
    return game->seat_count > 0;
}

static GameResult solo(int entrant, int map, int deal, double score) {
    return (GameResult){.map = map,
                        .deal = deal,
                        .seat_count = 1,
                        .seats = {{.entrant = entrant, .rank = 1, .score = score}}};
}

static Results results_of(const GameResult *games, size_t count) {
    return (Results){.entrant_count = 3,
                     .map_count = 2,
                     .game_count = count,
                     .read = read_game,
                     .context = games};
}

TEST(before_any_game_all_are_level) {
    Results results = results_of(NULL, 0);
    g_autofree Placing *placings = standings_compute(&results);
    for (int place = 0; place < 3; place++) {
        assert_int_equal(placings[place].rank, 1);
        assert_true(placings[place].score == 0 && isnan(placings[place].elo));
    }
}

TEST(an_entrant_without_games_is_last_even_where_fewer_is_better) {
    GameResult games[] = {solo(1, 0, 0, 9), {0}, solo(2, 0, 0, 7)};
    Results results = results_of(games, G_N_ELEMENTS(games));
    results.fewer_is_better = true;
    g_autofree Placing *placings = standings_compute(&results);
    for (int place = 0; place < 3; place++) {
        assert_int_equal(placings[place].entrant, 2 - place);
        assert_int_equal(placings[place].rank, place + 1);
    }
}

TEST(a_map_counts_alike_however_many_games_it_has_had) {
    GameResult games[] = {solo(0, 0, 0, 10), solo(0, 1, 0, 200), solo(0, 1, 1, 200),
                          solo(0, 1, 5, 200)};
    Results results = results_of(games, G_N_ELEMENTS(games));
    g_autofree Placing *placings = standings_compute(&results);
    assert_true(placings[0].score == 105 && placings[0].total == 610);
    assert_int_equal(placings[0].maps, 2);
}

TEST(entrants_are_told_apart_only_on_deals_that_both_have_played) {
    GameResult games[18];
    for (int deal = 0; deal < 6; deal++) {
        games[deal] = solo(0, 0, deal, 100 + 10 * deal);
        games[6 + deal] = solo(1, 0, deal, 99 + 10 * deal);
        games[12 + deal] = solo(2, 0, 6 + deal, 1);
    }
    Results results = results_of(games, G_N_ELEMENTS(games));
    g_autofree Placing *placings = standings_compute(&results);
    assert_int_equal(placings[0].tied_to, 3);
    assert_int_equal(placings[2].tied_from, 1);
    results.game_count = 12;
    g_autofree Placing *of_two = standings_compute(&results);
    assert_true(of_two[0].is_clear && of_two[1].is_clear);
}

static bool is_first_clear(const GameResult *games, size_t count) {
    Results results = results_of(games, count);
    g_autofree Placing *placings = standings_compute(&results);
    return placings[0].is_clear;
}

TEST(a_few_equal_leads_prove_nothing) {
    GameResult games[10];
    for (int game = 0; game < 10; game++)
        games[game] = solo(game % 2, 0, game / 2, game % 2);
    assert_false(is_first_clear(games, 8));
    assert_true(is_first_clear(games, 10));
}

TEST(winning_many_deals_and_losing_none_is_clear_though_one_win_swamps_the_rest) {
    GameResult games[20];
    for (int game = 0; game < 20; game++)
        games[game] = solo(game % 2, 0, game / 2, game == 1 ? 250 : game % 2);
    assert_true(is_first_clear(games, 20));
}

TEST(equals_with_skewed_scores_and_uneven_games_are_seldom_told_apart) {
    Random dice = random_from_number(1);
    int told_apart = 0;
    for (int trial = 0; trial < 2000; trial++) {
        GameResult games[34];
        for (int game = 0; game < 34; game++) {
            double score = random_unit(&dice) < 0.8 ? 46 : random_below(&dice, 20);
            games[game] = solo(game >= 20, game % 2, game % 20 / 2, score);
        }
        told_apart += is_first_clear(games, 34);
    }
    assert_in_range(told_apart, 1, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(before_any_game_all_are_level),
        cmocka_unit_test(an_entrant_without_games_is_last_even_where_fewer_is_better),
        cmocka_unit_test(a_map_counts_alike_however_many_games_it_has_had),
        cmocka_unit_test(entrants_are_told_apart_only_on_deals_that_both_have_played),
        cmocka_unit_test(a_few_equal_leads_prove_nothing),
        cmocka_unit_test(
            winning_many_deals_and_losing_none_is_clear_though_one_win_swamps_the_rest),
        cmocka_unit_test(equals_with_skewed_scores_and_uneven_games_are_seldom_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
