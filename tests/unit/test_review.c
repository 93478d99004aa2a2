// The reviews of all four games, on matches whose mistakes are known.
#include <math.h>

#include "bot/strategies/review/review.h"
#include "tests/unit/recorded_match.h"
#include "tests/unit/unit.h"

// A loop round a block of stones, with a dead end to the left of the sheep.
#define DEAD_END "map=XXX.....\nXXX.XXX.\n**.SXXX.\nXXX.XXX.\nXXX..W.*\n|ticks=30"

static json_t *review_of(const char *game, const char *pairs, const char *players, int seed) {
    g_autoptr(Record) record = recorded_match(game, pairs, players, seed);
    json_t *review = review_make(record, 0, REVIEW_FULL, NULL);
    assert_non_null(review);
    return review;
}

static size_t count_moments(const json_t *review) {
    return json_array_size(json_object_get(review, "moments"));
}

static const json_t *field(const json_t *review, size_t moment, const char *key) {
    return json_object_get(json_array_get(json_object_get(review, "moments"), moment), key);
}

static void assert_says(const json_t *json, const char *words) {
    g_autofree char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_COMPACT);
    if (!text || !strstr(text, words))
        fail_msg("'%s' is not in %s", words, text ? text : "nothing");
}

TEST(a_sheep_is_told_of_the_step_into_a_dead_end_before_all_else) {
    g_autoptr(json_t) review =
        review_of("sheep", DEAD_END,
                  "right,left,left,left,left,left,left,left,left,left,left,left,left,left", 1);
    assert_says(field(review, 0, "text"),
                "On tick 4 you went left, further into a dead end; right");
    assert_says(field(review, 0, "text"), "the wolf could force a capture");
    assert_int_equal(json_integer_value(field(review, 0, "turn")), 4);
    assert_says(field(review, 1, "text"), "On tick 1 you walked against a stone");
    assert_says(json_object_get(json_object_get(review, "lost_cells"), "4"), "16");
}

TEST(the_champion_plays_on_from_a_fatal_move_and_lives) {
    int captures = 0;
    for (int seed = 0; seed < 6; seed++) {
        g_autoptr(json_t) review = review_of("sheep", "map=burrows|ticks=120", "grazer", seed);
        if (!json_is_true(field(review, 0, "fatal")))
            continue;
        captures++;
        const json_t *views = field(review, 0, "play_on");
        assert_int_equal(json_array_size(views),
                         1 + MIN(30, json_integer_value(field(review, 0, "safe_ticks"))));
        g_autofree char *text = json_dumps(views, JSON_COMPACT);
        assert_null(strstr(text, "\"alive\":false"));
    }
    assert_true(captures > 0);
}

TEST(a_brief_review_has_the_same_sentences) {
    g_autoptr(Record) record =
        recorded_match("sheep", "map=maze|respawn=5|regrow=20|ticks=150", "grazer", 1);
    g_autoptr(json_t) full = review_make(record, 0, REVIEW_FULL, NULL);
    g_autoptr(json_t) brief = review_make(record, 0, REVIEW_BRIEF, NULL);
    assert_true(count_moments(full) > 1);
    for (size_t i = 0; i < count_moments(full); i++)
        assert_true(json_equal(field(full, i, "text"), field(brief, i, "text")));
    assert_true(json_array_size(field(brief, 0, "play_on")) <
                json_array_size(field(full, 0, "play_on")));
}

TEST(going_back_and_forth_is_told_only_while_grass_is_left) {
    g_autoptr(json_t) hungry = review_of("sheep", "map=S...*\n.....\n|ticks=20", "down,up", 1);
    assert_says(field(hungry, 0, "text"), "From tick 2 to 20 you went back and forth");
    assert_says(field(hungry, 0, "better"), "right");
    g_autoptr(json_t) fed = review_of("sheep", "map=S*\n..\n|ticks=20", "right,left", 1);
    assert_int_equal(count_moments(fed), 0);
}

TEST(the_wasted_flips_add_up_to_the_moves_above_the_fewest) {
    for (int seed = 0; seed < 20; seed++) {
        g_autoptr(Record) record = recorded_match("reverse", "", "greedy champion", seed);
        g_autoptr(json_t) review = review_make(record, 0, REVIEW_FULL, NULL);
        double waste = 0;
        for (size_t i = 0; i < count_moments(review); i++)
            waste += json_real_value(field(review, i, "cost"));
        assert_true(waste == record->outcomes[0]->score - record->outcomes[1]->score);
        g_autoptr(json_t) best = review_make(record, 1, REVIEW_FULL, NULL);
        assert_int_equal(count_moments(best), 0);
        assert_says(best, "which is the fewest possible");
    }
}

TEST(a_wasted_flip_comes_with_a_better_one) {
    g_autoptr(json_t) review = review_of("reverse", "list=3,2,1,4", "2,2,3", 1);
    assert_int_equal(count_moments(review), 1);
    assert_says(field(review, 0, "text"), "On move 1 you flipped 2 of [3 2 1 4], which wasted 2");
    assert_says(field(review, 0, "better"), "[\"3\"]");
}

TEST(a_list_beyond_the_proof_is_said_to_be_so) {
    g_autoptr(GString) pairs = g_string_new("list=2,1");
    for (int number = 4; number <= 30; number += 2)
        g_string_append_printf(pairs, ",%d,%d", number, number - 1);
    g_autoptr(json_t) review = review_of("reverse", pairs->str, "greedy", 1);
    assert_says(review, "The fewest is not known: it is from 15 to");
}

TEST(a_habit_is_told_with_its_counts) {
    g_autoptr(json_t) review = review_of("rps", "rounds=31", "r,p,s champion", 1);
    assert_says(field(review, 0, "text"), "what beats your own last throw 30 times of 30");
}

TEST(a_random_player_is_seldom_told_of_a_habit) {
    size_t told = 0;
    for (int seed = 0; seed < 400; seed++) {
        g_autoptr(json_t) review = review_of("rps", "rounds=60", "random casual", seed);
        told += count_moments(review);
    }
    assert_in_range(told, 0, 19);
}

static double number_after(const json_t *review, const char *words) {
    g_autofree char *text = json_dumps(json_object_get(review, "summary"), 0);
    assert_non_null(strstr(text, words));
    return g_ascii_strtod(strstr(text, words) + strlen(words), NULL) / 100;
}

TEST(luck_and_skill_account_for_the_result_of_pigtail) {
    for (int seed = 0; seed < 3; seed++) {
        g_autoptr(Record) record = recorded_match("pigtail", "", "draw casual", seed);
        g_autoptr(json_t) review = review_make(record, 0, REVIEW_FULL, NULL);
        const json_t *curve = json_object_get(review, "curve");
        assert_int_equal(json_array_size(curve), record->events.len / EVENT_BYTES / 2 + 1);
        double told = json_real_value(json_array_get(curve, 0)) +
                      number_after(review, "your draws gave you ") +
                      number_after(review, "opponent's draws ") -
                      number_after(review, "choices lost ") +
                      number_after(review, "choices gave you ");
        assert_true(fabs(told - record->outcomes[0]->score) < 0.06);
        assert_true(count_moments(review) > 0);
        for (size_t i = 1; i < count_moments(review); i++)
            assert_true(json_real_value(field(review, i, "cost")) <=
                        json_real_value(field(review, i - 1, "cost")));
    }
}

TEST(a_seat_that_resigned_at_once_has_a_review_in_every_game) {
    static const char *const games[] = {"sheep", "pigtail", "reverse", "rps"};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autoptr(json_t) review = review_of(games[i], "", "resign random", 1);
        assert_says(review, "You did not finish the game (resigned).");
        assert_int_equal(count_moments(review), 0);
    }
}

TEST(a_match_that_is_not_over_has_no_review) {
    g_autoptr(Record) record = recorded_match("reverse", "", "greedy", 1);
    record->events.len -= 2 * (size_t)EVENT_BYTES;
    g_autoptr(GError) error = NULL;
    assert_null(review_make(record, 0, REVIEW_FULL, &error));
    assert_string_equal(error->message, "The record stops before the end of the match.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheep_is_told_of_the_step_into_a_dead_end_before_all_else),
        cmocka_unit_test(the_champion_plays_on_from_a_fatal_move_and_lives),
        cmocka_unit_test(a_brief_review_has_the_same_sentences),
        cmocka_unit_test(going_back_and_forth_is_told_only_while_grass_is_left),
        cmocka_unit_test(the_wasted_flips_add_up_to_the_moves_above_the_fewest),
        cmocka_unit_test(a_wasted_flip_comes_with_a_better_one),
        cmocka_unit_test(a_list_beyond_the_proof_is_said_to_be_so),
        cmocka_unit_test(a_habit_is_told_with_its_counts),
        cmocka_unit_test(a_random_player_is_seldom_told_of_a_habit),
        cmocka_unit_test(luck_and_skill_account_for_the_result_of_pigtail),
        cmocka_unit_test(a_seat_that_resigned_at_once_has_a_review_in_every_game),
        cmocka_unit_test(a_match_that_is_not_over_has_no_review),
    };
    return cmocka_run_group_tests_name("reviews", tests, NULL, NULL);
}
