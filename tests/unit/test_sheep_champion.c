#include "bot/strategies/sheep/strategies.h"
#include "bot/strategies/sheep/tie_breaks.h"
#include "tests/unit/sheep_match.h"
#include "tests/unit/unit.h"

static SheepMatch *play(const Strategy *bot, const char *map, int ticks, int seed) {
    SheepMatch *match = sheep_match_new(map, 1, ticks, seed);
    sheep_match_run(match, &bot);
    return match;
}

static int score(const Strategy *bot, const char *map, int ticks) {
    g_autoptr(SheepMatch) match = play(bot, map, ticks, 0);
    return match->view->sheep[0]->score;
}

// What a champion that has seen nothing before answers.
static const char *hint(const Question *question) {
    assert_true(sheep_strategies.view_is_sound(question));
    Random dice = random_from_number(0);
    void *memory = sheep_champion.start(question, 0);
    const char *move = sheep_champion.choose(memory, question, &dice);
    sheep_champion.free(memory);
    return move;
}

TEST(it_eats_a_whole_meadow_and_lives) {
    g_autoptr(SheepMatch) match = play(&sheep_champion, "meadow", 120, 0);
    assert_int_equal(match->view->n_grass, 0);
    assert_true(match->view->sheep[0]->alive);
}

TEST(it_passes_over_near_grass_for_more_further_off) {
    assert_int_equal(score(&sheep_champion, "*S..***", 5), 13);
    assert_int_equal(score(&sheep_forager, "*S..***", 5), 12);
}

TEST(it_enters_a_dead_end_only_with_the_wolf_far_off) {
    const char *map = "****S.W...........\n"
                      "XXXX..............\n"
                      "..................\n"
                      "..................\n";
    assert_int_equal(score(&sheep_champion, map, 120), 14);
    assert_in_range(score(&sheep_casual, map, 120), 1, 4);
}

TEST(it_enters_a_trap_when_the_game_ends_before_the_wolf_comes) {
    assert_int_equal(score(&sheep_champion, "***S..W\nXXX....\n.......\n", 6), 13);
}

TEST(with_no_escape_it_still_eats) {
    assert_int_equal(score(&sheep_champion, "*..S*..........W", 100), 2);
}

TEST(it_outlives_a_pack) {
    const char *map = "W......W.....W\n"
                      "..*.X....*....\n"
                      "....X.*..XX...\n"
                      ".*....S.......\n"
                      "...XX....*..*.\n"
                      ".*.....X......\n"
                      "W....*.X.....W\n";
    for (int seed = 0; seed < 3; seed++) {
        g_autoptr(SheepMatch) match = play(&sheep_champion, map, 80, seed);
        assert_int_equal(match->view->sheep[0]->score, 18);
    }
}

TEST(it_finds_a_narrow_way_past_seven_wolves) {
    const char *map = "*.*XS**..X*X.....X\n"
                      "XX*XXX*X*X*XXXXXXX\n"
                      "WX**.X..*.*X.X....\n"
                      "*X*XXX*X*XXX*XXXXX\n"
                      "*.*X..*..X.W*..W**\n"
                      ".X*XXXXX*XXX.XXX.X\n"
                      "**.....*.XWX*.*X**\n"
                      "*XXXXX.XXX*X.XXXWX\n"
                      "*....**X*X***.*X**\n"
                      ".X*XXX*XWX.X*X*XWX\n"
                      "*X*.***X*****.*X**\n"
                      "XXXX*X*X*X.X.X.X.X\n"
                      ".X*.***....X..**.*\n"
                      ".XXX*XXXXX*X*X.X*X\n";
    g_autoptr(SheepMatch) match = play(&sheep_champion, map, 70, 0);
    assert_true(match->view->sheep[0]->alive);
}

TEST(it_takes_contested_grass_before_its_own) {
    g_autoptr(SheepMatch) match = sheep_match_new("*S.**....S", 2, 20, 0);
    sheep_match_run(match, (const Strategy *[]){&sheep_champion, &sheep_forager});
    assert_int_equal(match->view->sheep[0]->score, 13);
}

TEST(it_outgrazes_the_forager_on_shared_maps) {
    int lead = 0;
    for (int seed = 0; seed < 3; seed++) {
        g_autoptr(SheepMatch) match = sheep_match_new("random", 2, 50, seed);
        sheep_match_run(match, (const Strategy *[]){&sheep_champion, &sheep_forager});
        assert_true(match->view->sheep[0]->alive);
        lead += match->view->sheep[0]->score - match->view->sheep[1]->score;
    }
    assert_true(lead > 0);
}

TEST(casual_outruns_a_wolf_in_the_open) {
    assert_int_equal(score(&sheep_casual, "S....*\n......\n......\n......\n*....W\n", 200), 12);
}

TEST(a_rivals_order_among_equal_steps_is_learned) {
    TieBreaks tie_breaks = {0};
    MoveSet ties = MOVE_BIT(SHEEP_UP) | MOVE_BIT(SHEEP_RIGHT);
    for (int i = 0; i < 20; i++)
        tie_breaks_observe(&tie_breaks, ties, SHEEP_RIGHT);
    Random dice = random_from_number(1);
    for (uint32_t i = 0; i < 20; i++)
        assert_int_equal(tie_break_pick(tie_breaks_draw(&tie_breaks, &dice), ties, i), SHEEP_RIGHT);
}

TEST(a_hint_goes_by_the_ticks_played_and_the_wolfs_half_step) {
    g_autoptr(SheepMatch) match = sheep_match_new("**S...W\nXX.....\n.......\n", 1, 300, 0);
    sheep_match_play(match, "s");
    Question question = sheep_match_question(match, 0);
    question.turn = 1;
    assert_string_not_equal(hint(&question), "stay");
    sheep_match_play(match, "s s");
    question = sheep_match_question(match, 0);
    question.turn = 1;
    assert_string_not_equal(hint(&question), "left");
    Parlor__SheepView near_the_end = *match->view;
    near_the_end.played = 297;
    question.view = &near_the_end.base;
    assert_string_equal(hint(&question), "left");
}

TEST(it_finds_its_way_when_some_answers_are_not_played) {
    g_autoptr(SheepMatch) match = sheep_match_new("*..X..*\n.*.X*..\n...S..*\n", 1, 60, 0);
    Question question = sheep_match_question(match, 0);
    void *memory = sheep_champion.start(&question, 0);
    Random dice = random_from_number(0);
    while (sheep_game.due(match->state)) {
        question = sheep_match_question(match, 0);
        const char *why = NULL, *answer = sheep_champion.choose(memory, &question, &dice);
        Move move = sheep_game.read_move(match->state, 0, answer, &why);
        if (question.turn % 4 == 0)
            move = random_below(&dice, SHEEP_MOVES);
        sheep_match_apply(match, &move);
    }
    sheep_champion.free(memory);
    assert_int_equal(match->view->n_grass, 0);
}

TEST(odd_maps_are_played_to_the_end) {
    const char *maps[] = {"S", "SXWX*", "SX*S", "sau 0 0\ngress 0 0\nulv 850 650\nstein 850 650\n"};
    const Strategy *bots[] = {&sheep_champion, &sheep_champion, &sheep_forager, &sheep_casual};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        g_autoptr(SheepMatch) match = sheep_match_new(maps[i], G_N_ELEMENTS(bots), 10, 0);
        sheep_match_run(match, bots);
        for (size_t seat = 0; seat < G_N_ELEMENTS(bots); seat++)
            assert_true(match->view->sheep[seat]->alive);
    }
}

TEST(it_answers_views_that_no_game_could_reach) {
    g_autoptr(SheepMatch) match = sheep_match_new("SS*X*\nXX*XW\n*W.X*\n", 2, 8, 0);
    Question question = sheep_match_question(match, 0);
    const Parlor__SheepView *view = match->view;
    Random dice = random_from_number(1);
    void *memory = sheep_champion.start(&question, 0);
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < 2; i++) {
            Parlor__SheepWolf *wolf = view->wolves[i];
            view->sheep[i]->x = random_below(&dice, view->width);
            view->sheep[i]->y = random_below(&dice, view->height);
            view->sheep[i]->alive = random_below(&dice, 4) > 0;
            view->grass[i]->x = random_below(&dice, view->width);
            wolf->x = random_below(&dice, view->width - 1);
            wolf->to_x = wolf->x + random_below(&dice, 2);
        }
        assert_true(sheep_strategies.view_is_sound(&question));
        const char *why = NULL;
        sheep_game.read_move(match->state, 0, sheep_champion.choose(memory, &question, &dice),
                             &why);
        assert_null(why);
    }
    sheep_champion.free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_eats_a_whole_meadow_and_lives),
        cmocka_unit_test(it_passes_over_near_grass_for_more_further_off),
        cmocka_unit_test(it_enters_a_dead_end_only_with_the_wolf_far_off),
        cmocka_unit_test(it_enters_a_trap_when_the_game_ends_before_the_wolf_comes),
        cmocka_unit_test(with_no_escape_it_still_eats),
        cmocka_unit_test(it_outlives_a_pack),
        cmocka_unit_test(it_finds_a_narrow_way_past_seven_wolves),
        cmocka_unit_test(it_takes_contested_grass_before_its_own),
        cmocka_unit_test(it_outgrazes_the_forager_on_shared_maps),
        cmocka_unit_test(casual_outruns_a_wolf_in_the_open),
        cmocka_unit_test(a_rivals_order_among_equal_steps_is_learned),
        cmocka_unit_test(a_hint_goes_by_the_ticks_played_and_the_wolfs_half_step),
        cmocka_unit_test(it_finds_its_way_when_some_answers_are_not_played),
        cmocka_unit_test(odd_maps_are_played_to_the_end),
        cmocka_unit_test(it_answers_views_that_no_game_could_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
