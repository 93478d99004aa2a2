#include <string.h>

#include "bot/strategies/sheep/strategies.h"
#include "tests/unit/sheep_match.h"
#include "tests/unit/unit.h"

static const char *answer(const Strategy *bot, const char *map, int seed) {
    g_autoptr(SheepMatch) match = sheep_match_new(map, 1, 300, 0);
    Question question = sheep_match_question(match, 0);
    assert_true(sheep_strategies.view_is_sound(&question));
    Random dice = random_from_number((uint64_t)seed);
    return bot->choose(NULL, &question, &dice);
}

// `expected` lists, in the order of the moves, all that the bot answers with one dice or another.
static void assert_answers(const Strategy *bot, const char *map, const char *expected) {
    const char *names[] = {"up", "down", "left", "right", "stay"};
    g_autoptr(GString) answers = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        for (int seed = 0; seed < 20; seed++)
            if (strcmp(answer(bot, map, seed), names[i]) == 0) {
                g_string_append_printf(answers, "%s ", names[i]);
                break;
            }
    assert_string_equal(g_strchomp(answers->str), expected);
}

TEST(grazer_nears_the_nearest_grass_blind_to_all_else) {
    assert_answers(&sheep_grazer, "*..SX*", "right");
    assert_answers(&sheep_grazer, "*WS..", "left");
    assert_answers(&sheep_grazer, "S.W", "stay");
}

TEST(grazer_takes_the_first_listed_among_equals) {
    assert_answers(&sheep_grazer, "sau 50 50\ngress 100 50\ngress 50 0", "right");
    assert_answers(&sheep_grazer, "sau 50 50\ngress 50 0\ngress 100 50", "up");
}

TEST(voter_breaks_ties_up_down_left_right) {
    assert_answers(&sheep_voter, "*..\n.S.\n...", "up");
    assert_answers(&sheep_voter, "...\n.S.\n..*", "down");
    assert_answers(&sheep_voter, "W..\n.S.\n...", "down");
}

TEST(voter_adds_the_votes_of_grass_and_wolf) {
    assert_answers(&sheep_voter, "W..\n.S*\n...", "right");
}

TEST(voter_fears_the_nearest_wolf_within_six) {
    assert_answers(&sheep_voter, ".S*....W", "left");
    assert_answers(&sheep_voter, ".S*.....W", "right");
    assert_answers(&sheep_voter, "W...S.W", "left");
}

TEST(voter_follows_the_edge_clockwise) {
    assert_answers(&sheep_voter, "...\nW.S\n...", "down");
    assert_answers(&sheep_voter, ".S.\n...\n.W.", "right");
    assert_answers(&sheep_voter, "...\nS.W\n...", "up");
    assert_answers(&sheep_voter, ".W.\n...\n.S.", "left");
    assert_answers(&sheep_voter, "..S\n...\n..W", "down");
    assert_answers(&sheep_voter, "S.W\n...\n...", "right");
    assert_answers(&sheep_voter, "W..\n...\nS..", "up");
}

TEST(voter_takes_a_random_free_direction_when_blocked) {
    assert_answers(&sheep_voter, "....\n.SX*\n....", "up down left");
    assert_answers(&sheep_voter, "...\n...\nW.S", "up left");
    assert_answers(&sheep_voter, "SX*", "stay");
}

TEST(voter_stays_with_no_votes) {
    assert_answers(&sheep_voter, "S.......W", "stay");
}

TEST(a_view_that_points_off_its_map_is_not_sound) {
    g_autoptr(SheepMatch) match = sheep_match_new("S*XW", 1, 300, 0);
    Parlor__SheepView view = *match->view;
    Question question = sheep_match_question(match, 0);
    question.view = &view.base;
    struct {
        int *field, wrong;
    } faults[] = {{&view.width, 65},       {&view.height, 0},       {&view.sheep[0]->x, -1},
                  {&view.grass[0]->y, 1},  {&view.stones[0]->x, 4}, {&view.wolves[0]->to_x, 1},
                  {&view.wolves[0]->x, 4}, {&question.seat, 1},     {&question.seat, -1}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        assert_true(sheep_strategies.view_is_sound(&question));
        int right = *faults[i].field;
        *faults[i].field = faults[i].wrong;
        assert_false(sheep_strategies.view_is_sound(&question));
        *faults[i].field = right;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grazer_nears_the_nearest_grass_blind_to_all_else),
        cmocka_unit_test(grazer_takes_the_first_listed_among_equals),
        cmocka_unit_test(voter_breaks_ties_up_down_left_right),
        cmocka_unit_test(voter_adds_the_votes_of_grass_and_wolf),
        cmocka_unit_test(voter_fears_the_nearest_wolf_within_six),
        cmocka_unit_test(voter_follows_the_edge_clockwise),
        cmocka_unit_test(voter_takes_a_random_free_direction_when_blocked),
        cmocka_unit_test(voter_stays_with_no_votes),
        cmocka_unit_test(a_view_that_points_off_its_map_is_not_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
