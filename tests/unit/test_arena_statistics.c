#include <math.h>

#include <glib.h>

#include "common/base/random.h"
#include "common/results/elo.h"
#include "common/results/interval.h"
#include "common/results/sprt.h"
#include "tests/unit/unit.h"

#define assert_near(value, expected, slack) assert_true(fabs((value) - (expected)) <= (slack))
#define SAMPLES(...)                                                                               \
    samples_of((const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static Samples samples_of(const double *values, size_t count) {
    Samples samples = {0};
    for (size_t index = 0; index < count; index++)
        samples_add(&samples, values[index]);
    return samples;
}

static double margin_of(const Samples *maps, size_t count) {
    Stratum strata[8];
    for (size_t map = 0; map < count; map++)
        strata[map] = (Stratum){.samples = maps[map], .weight = 1 / (double)count};
    Estimate estimate = estimate_mean(strata, count);
    return estimate_margin(&estimate);
}

TEST(a_margin_is_students) {
    Samples five = SAMPLES(1, 2, 3, 4, 5), one = SAMPLES(7), many = {0};
    assert_near(margin_of(&five, 1), 2.776 * sqrt(0.5), 1e-3);
    assert_true(isnan(margin_of(&one, 1)));
    for (int value = -5; value <= 5; value++)
        samples_add(&many, value);
    assert_near(margin_of(&many, 1), 2.228, 1e-3);
}

TEST(the_difference_between_maps_is_not_chance) {
    Samples maps[] = {SAMPLES(16, 17, 18), SAMPLES(259, 260, 261)};
    assert_near(margin_of(maps, 2), 2.776 * sqrt(2.0 / 3) / 2, 1e-3);
    Samples single_deals[] = {SAMPLES(1), SAMPLES(2), SAMPLES(3)};
    assert_near(margin_of(single_deals, 3), 4.303 / sqrt(3), 1e-3);
    Samples one_behind[] = {SAMPLES(16, 17, 18), SAMPLES(260)};
    assert_true(margin_of(one_behind, 2) < 3);
}

TEST(intervals_allow_for_a_disaster_that_ten_deals_often_miss) {
    Random dice = random_from_number(1);
    int covered = 0;
    for (int trial = 0; trial < 2000; trial++) {
        Stratum map = {.weight = 1, .highest = 1};
        for (int deal = 0; deal < 10; deal++)
            samples_add(&map.samples, random_unit(&dice) < 0.15 ? 0.1 : 0.9);
        Interval interval = interval_of_mean(&map, 1, true);
        assert_true(0 <= interval.low && interval.low < interval.high && interval.high <= 1);
        covered += interval.low <= 0.78 && 0.78 <= interval.high;
    }
    assert_true(covered >= 1880);
}

TEST(games_that_share_a_deal_and_its_result_count_once) {
    Samples all_won = {0}, decided_by_the_deal = {0}, independent = {0};
    for (int deal = 0; deal < 100; deal++) {
        samples_add(&all_won, 1);
        samples_add(&decided_by_the_deal, deal % 2);
        samples_add(&independent, (deal % 2 + deal / 2 % 2) / 2.0);
    }
    assert_near(interval_of_wins(1, &all_won, 200).low, 0.963, 1e-3);
    assert_near(interval_of_wins(0.5, &decided_by_the_deal, 200).low, 0.404, 1e-3);
    assert_near(interval_of_wins(0.5, &independent, 200).low, 0.431, 2e-3);
}

static SprtVerdict decide(Random *dice, double chance, int most_deals) {
    Sprt sprt = {0};
    SprtVerdict verdict = SPRT_UNDECIDED;
    for (int deal = 0; deal < most_deals && verdict == SPRT_UNDECIDED; deal++) {
        int wins = (random_unit(dice) < chance) + (random_unit(dice) < chance);
        verdict = sprt_add(&sprt, wins / 2.0);
    }
    return verdict;
}

TEST(sprt_finds_the_better_and_seldom_one_among_equals) {
    Random dice = random_from_number(2);
    int false_winners = 0;
    for (int trial = 0; trial < 200; trial++) {
        assert_int_equal(decide(&dice, 0.7, 500), SPRT_FIRST_IS_BETTER);
        assert_int_equal(decide(&dice, 0.3, 500), SPRT_SECOND_IS_BETTER);
        SprtVerdict verdict = decide(&dice, 0.5, 500);
        false_winners += verdict == SPRT_FIRST_IS_BETTER || verdict == SPRT_SECOND_IS_BETTER;
    }
    assert_in_range(false_winners, 0, 10);
    assert_int_equal(decide(&dice, 0.5, 10000), SPRT_EVEN);
}

TEST(elo_recovers_the_odds) {
    EloFit *fit = elo_fit_new(3);
    for (int game = 0; game < 11000; game++) {
        elo_fit_add(fit, 0, 1, game % 11 != 0);
        elo_fit_add(fit, 1, 2, 0.5);
    }
    g_autofree double *ratings = elo_fit_solve(fit);
    elo_fit_free(fit);
    assert_near(ratings[0] - ratings[1], 400, 1);
    assert_near(ratings[1], ratings[2], 1);
    assert_near(ratings[0] + ratings[1] + ratings[2], 4500, 0.01);
}

TEST(elo_is_finite_for_one_who_wins_everything) {
    EloFit *fit = elo_fit_new(2);
    elo_fit_add(fit, 0, 1, 1);
    g_autofree double *ratings = elo_fit_solve(fit);
    elo_fit_free(fit);
    assert_true(ratings[0] > 1550 && ratings[0] < 1800);
}

TEST(elo_is_equal_for_equals_however_much_they_play_among_themselves) {
    EloFit *fit = elo_fit_new(7);
    for (int one = 0; one < 6; one++)
        for (int other = one + 1; other < 6; other++)
            for (int game = 0; game < 1000; game++)
                elo_fit_add(fit, one, other, one < 2 && other >= 2 ? 1 : 0.5);
    g_autofree double *ratings = elo_fit_solve(fit);
    elo_fit_free(fit);
    assert_near(ratings[0], ratings[1], 1e-4);
    for (int player = 3; player < 6; player++)
        assert_near(ratings[player], ratings[2], 1e-4);
    assert_near(2 * ratings[0] + 4 * ratings[2], 6 * 1500, 1e-3);
    assert_true(ratings[0] > ratings[2] + 1200 && isnan(ratings[6]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_margin_is_students),
        cmocka_unit_test(the_difference_between_maps_is_not_chance),
        cmocka_unit_test(intervals_allow_for_a_disaster_that_ten_deals_often_miss),
        cmocka_unit_test(games_that_share_a_deal_and_its_result_count_once),
        cmocka_unit_test(sprt_finds_the_better_and_seldom_one_among_equals),
        cmocka_unit_test(elo_recovers_the_odds),
        cmocka_unit_test(elo_is_finite_for_one_who_wins_everything),
        cmocka_unit_test(elo_is_equal_for_equals_however_much_they_play_among_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
