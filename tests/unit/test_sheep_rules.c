#include <math.h>
#include <string.h>

#include "common/base/message_json.h"
#include "common/games/sheep/field.h"
#include "common/rules/settings.h"
#include "tests/unit/sheep_match.h"
#include "tests/unit/unit.h"

#define assert_at(animal, column, row) assert_true((animal)->x == (column) && (animal)->y == (row))
#define assert_heads_for(wolf, column, row)                                                        \
    assert_true((wolf)->to_x == (column) && (wolf)->to_y == (row))

static SheepMatch *played(const char *map, int seats, const char *ticks) {
    SheepMatch *match = sheep_match_new(map, seats, 300, 0);
    sheep_match_play(match, ticks);
    return match;
}

static bool is_caught(const char *map, const char *ticks) {
    g_autoptr(SheepMatch) match = played(map, 1, ticks);
    assert_true(match->view->sheep[0]->caught != match->view->sheep[0]->alive);
    return match->view->sheep[0]->caught;
}

TEST(moves_are_read_in_english_and_norwegian) {
    const char *spellings[][2] = {{"up", "up"},       {"down", "down"},    {"left", "left"},
                                  {"right", "right"}, {"stay", "stay"},    {"opp", "up"},
                                  {"ned", "down"},    {"venstre", "left"}, {"hoeyre", "right"},
                                  {"høyre", "right"}};
    g_autoptr(SheepMatch) match = sheep_match_new("S", 1, 1, 0);
    const char *why = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        Move move = sheep_game.read_move(match->state, 0, spellings[i][0], &why);
        assert_string_equal(sheep_game.move_text(move), spellings[i][1]);
    }
    assert_int_equal(sheep_game.read_move(match->state, 0, "north", &why), MOVE_REFUSED);
    assert_string_equal(why, "A move is up, down, left, right or stay.");
    Move moves[MAX_LEGAL_MOVES];
    assert_int_equal(sheep_game.legal(match->state, 0, moves), 5);
}

TEST(a_move_into_a_stone_or_off_the_map_is_a_stay) {
    g_autoptr(SheepMatch) match = played("SX\n..", 1, "u l r");
    assert_at(match->view->sheep[0], 0, 0);
    sheep_match_play(match, "d d r r u");
    assert_at(match->view->sheep[0], 1, 1);
}

TEST(grass_is_a_point_a_tuft_and_never_regrows) {
    g_autoptr(SheepMatch) match =
        played("sau 0 0\ngress 50 0\ngress 500 0\ngress 50 0\ngress 100 0", 1, "r l r");
    assert_int_equal(match->view->sheep[0]->score, 2);
    assert_int_equal(match->view->n_grass, 2);
    assert_at(match->view->grass[0], 10, 0);
    assert_at(match->view->grass[1], 2, 0);
}

TEST(all_that_enter_together_score_and_a_latecomer_does_not) {
    g_autoptr(SheepMatch) match = played("S*SS", 3, "rll rll");
    assert_int_equal(match->view->sheep[0]->score, 1);
    assert_int_equal(match->view->sheep[1]->score, 1);
    assert_int_equal(match->view->sheep[2]->score, 0);
    assert_at(match->view->sheep[0], 2, 0);
    assert_at(match->view->sheep[1], 0, 0);
}

TEST(grass_under_a_start_is_eaten_on_tick_one_whatever_the_move) {
    g_autoptr(SheepMatch) match = sheep_match_new("sau 0 0\ngress 0 0\ngress 50 0", 3, 300, 0);
    assert_int_equal(match->view->n_grass, 2);
    assert_int_equal(match->view->sheep[0]->score, 0);
    sheep_match_play(match, "sdr");
    assert_int_equal(match->view->sheep[0]->score, 1);
    assert_int_equal(match->view->sheep[1]->score, 1);
    assert_int_equal(match->view->sheep[2]->score, 2);
    assert_int_equal(match->view->n_grass, 0);
}

TEST(seats_take_the_starts_in_file_order_and_share_them) {
    g_autoptr(SheepMatch) match = sheep_match_new("sau 500 0\nsau 0 50", MAX_SEATS, 300, 0);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        assert_at(match->view->sheep[seat], seat % 2 ? 0 : 10, seat % 2);
    assert_int_equal(sheep_game.due(match->state), 0xFFFF);
}

TEST(a_wolf_takes_two_ticks_for_a_step) {
    g_autoptr(SheepMatch) match = sheep_match_new("W....S", 1, 300, 0);
    assert_heads_for(match->view->wolves[0], 0, 0);
    sheep_match_play(match, "s");
    assert_at(match->view->wolves[0], 0, 0);
    assert_heads_for(match->view->wolves[0], 1, 0);
    sheep_match_play(match, "s");
    assert_at(match->view->wolves[0], 1, 0);
    assert_heads_for(match->view->wolves[0], 1, 0);
}

TEST(a_wolf_hunts_the_sheep_nearest_by_path) {
    g_autoptr(SheepMatch) match = played("SXW....S\n.X.XXXXX\n...XXXXX", 2, "ss");
    assert_heads_for(match->view->wolves[0], 3, 0);
}

TEST(a_wolf_aims_at_where_the_sheep_stood_before_the_tick) {
    g_autoptr(SheepMatch) match = played(".S..W...S", 2, "ll");
    assert_heads_for(match->view->wolves[0], 3, 0);
}

TEST(a_wolf_ignores_sheep_that_are_out_or_caught) {
    g_autoptr(SheepMatch) out = sheep_match_new("S.W.....S", 2, 300, 0);
    sheep_match_retire(out, 0);
    sheep_match_play(out, "ss");
    assert_heads_for(out->view->wolves[0], 3, 0);
    g_autoptr(SheepMatch) caught = played("SW.....S", 2, "ss ss ss");
    assert_at(caught->view->wolves[0], 0, 0);
    assert_heads_for(caught->view->wolves[0], 1, 0);
}

TEST(the_seed_breaks_a_wolfs_ties_evenly) {
    int rights = 0;
    for (int seed = 0; seed < 100; seed++) {
        g_autoptr(SheepMatch) match = sheep_match_new("W..\n...\n..S", 1, 300, seed);
        g_autoptr(SheepMatch) again = sheep_match_new("W..\n...\n..S", 1, 300, seed);
        sheep_match_play(match, "s");
        sheep_match_play(again, "s");
        int right = match->view->wolves[0]->to_x;
        assert_heads_for(match->view->wolves[0], right, 1 - right);
        assert_heads_for(again->view->wolves[0], right, 1 - right);
        rights += right;
    }
    assert_in_range(rights, 35, 65);
}

TEST(a_wolf_may_leave_a_stone_but_enters_none) {
    g_autoptr(SheepMatch) match = played("sau 250 0\nulv 0 0\nstein 0 0\nstein 50 0", 1, "s s s");
    assert_at(match->view->wolves[0], 0, 1);
    assert_heads_for(match->view->wolves[0], 1, 1);
}

TEST(a_wolf_with_no_path_waits) {
    g_autoptr(SheepMatch) match = played("W.X.S", 1, "s s s");
    assert_at(match->view->wolves[0], 0, 0);
    assert_heads_for(match->view->wolves[0], 0, 0);
}

TEST(wolves_ignore_each_other_and_the_grass) {
    g_autoptr(SheepMatch) match = played("sau 850 0\nulv 0 0\nulv 0 0\ngress 50 0", 1, "s s");
    assert_at(match->view->wolves[0], 1, 0);
    assert_at(match->view->wolves[1], 1, 0);
    assert_int_equal(match->view->n_grass, 1);
}

TEST(touching_is_safe_and_any_overlap_is_not) {
    assert_false(is_caught("W.S", "s s"));
    assert_true(is_caught("W.S", "s s s"));
    assert_false(is_caught("WS..", "r r"));
    assert_true(is_caught("W.S", "l"));
}

TEST(a_sheep_can_be_caught_between_two_safe_ends_of_a_tick) {
    assert_true(is_caught("WS\n..", "d"));
    assert_true(is_caught("WS\nX.", "u")); // a blocked move does not glide
}

TEST(a_sheep_can_slip_past_in_the_next_row) {
    assert_false(is_caught("W..S\nX...", "d l"));
    assert_false(is_caught("W.S\nX..", "d s l"));
}

static bool ever_overlap(int x, int y, int sheep, int wolf, int half) {
    for (int moment = 0; moment <= 1024; moment++) {
        double time = moment / 1024.0, walked = (half + time) / 2;
        if (fabs(x + time * sheep_move_x[sheep] - walked * sheep_move_x[wolf]) < 1 &&
            fabs(y + time * sheep_move_y[sheep] - walked * sheep_move_y[wolf]) < 1)
            return true;
    }
    return false;
}

TEST(capture_agrees_with_a_far_finer_clock) {
    for (int x = -3; x <= 3; x++)
        for (int y = -3; y <= 3; y++)
            for (int sheep = 0; sheep < SHEEP_MOVES; sheep++)
                for (int wolf = 0; wolf < SHEEP_MOVES; wolf++)
                    for (int half = 0; half < 2; half++)
                        assert_int_equal(sheep_is_caught(x, y, sheep, wolf, half),
                                         ever_overlap(x, y, sheep, wolf, half));
}

TEST(a_caught_sheep_has_eaten_first_and_gets_no_bonus) {
    g_autoptr(SheepMatch) match = sheep_match_new("W*S", 1, 1, 0);
    sheep_match_play(match, "l");
    assert_false(match->view->sheep[0]->alive);
    assert_int_equal(sheep_game.standing(match->state, 0).score, 1);
}

TEST(the_game_runs_to_its_last_tick_and_survivors_get_ten) {
    g_autoptr(SheepMatch) match = sheep_match_new("S*S", 2, 3, 0);
    sheep_match_play(match, "rl ss");
    sheep_match_retire(match, 1);
    assert_int_equal(sheep_game.due(match->state), SEAT_BIT(0));
    sheep_match_play(match, "ss");
    assert_int_equal(sheep_game.due(match->state), 0);
    assert_int_equal(match->view->sheep[0]->score, 11);
    assert_true(match->view->sheep[0]->alive);
    assert_int_equal(match->view->sheep[1]->score, 1);
    assert_false(match->view->sheep[1]->alive || match->view->sheep[1]->caught);
}

TEST(the_game_ends_early_once_all_are_caught_or_out) {
    g_autoptr(SheepMatch) match = played("SW...S", 2, "ss");
    assert_int_equal(sheep_game.due(match->state), SEAT_BIT(1));
    sheep_match_retire(match, 1);
    assert_int_equal(sheep_game.due(match->state), 0);
}

TEST(the_earlier_last_tuft_breaks_a_tie) {
    g_autoptr(SheepMatch) match = sheep_match_new("S*.\nS.*", 2, 2, 0);
    sheep_match_play(match, "rr rr");
    Standing early = sheep_game.standing(match->state, 0);
    Standing late = sheep_game.standing(match->state, 1);
    assert_true(early.score == late.score && early.tie_break > late.tie_break);
}

TEST(a_tick_is_told_in_one_line) {
    g_autoptr(SheepMatch) match = sheep_match_new("W*S.S", 2, 1, 0);
    sheep_match_play(match, "ls");
    g_autoptr(GString) line = g_string_new("");
    sheep_game.narrate(match->state, 3, (Move[]){SHEEP_LEFT, SHEEP_STAY},
                       (const char *[]){"ada", "bo"}, line);
    assert_string_equal(line->str,
                        "tick 1. ada: left, eats 1, is caught (1). bo: stay, survives (10).");
}

TEST(the_largest_views_are_under_100_kb_as_json) {
    g_autoptr(GString) picture = g_string_new("");
    g_autoptr(GString) list = g_string_new("sau 0 0\n");
    for (int i = 0; i < SHEEP_MAX_AREA; i++) {
        g_string_append_c(picture, i == 0 ? 'S' : i <= SHEEP_MAX_WOLVES ? 'W' : '*');
        if ((i + 1) % SHEEP_MAX_SIDE == 0)
            g_string_append_c(picture, '\n');
    }
    for (int i = 0; i < SHEEP_MAX_TUFTS; i++)
        g_string_append(list, "gress 850 650\n");
    for (int i = 1; i < 18 * 14; i++)
        g_string_append_printf(list, "stein %d %d\n", i % 18 * 50, i / 18 * 50);
    for (int form = 0; form < 2; form++) {
        g_autoptr(SheepMatch) match =
            sheep_match_new(form ? picture->str : list->str, MAX_SEATS, SHEEP_MAX_TICKS, 0);
        g_autoptr(GString) json = g_string_new("");
        message_json_append(&match->view->base, json);
        assert_in_range(json->len, 50000, 100000);
    }
}

TEST(numbers_have_defaults_and_limits) {
    g_autoptr(Settings) settings = settings_new(&sheep_game);
    assert_int_equal(settings_number(settings, "ticks"), 300);
    assert_int_equal(settings_number(settings, "tick_ms"), 0);
    settings_use_defaults(settings, true);
    assert_int_equal(settings_number(settings, "tick_ms"), 200);
    assert_int_equal(settings_number(settings, "countdown_ms"), 0);
    const char *limits[][3] = {{"ticks", "1", "0"},
                               {"ticks", "10000", "10001"},
                               {"tick_ms", "60000", "60001"},
                               {"countdown_ms", "60000", "60001"}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        assert_true(settings_set(settings, limits[i][0], limits[i][1], NULL));
        assert_false(settings_set(settings, limits[i][0], limits[i][2], NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_read_in_english_and_norwegian),
        cmocka_unit_test(a_move_into_a_stone_or_off_the_map_is_a_stay),
        cmocka_unit_test(grass_is_a_point_a_tuft_and_never_regrows),
        cmocka_unit_test(all_that_enter_together_score_and_a_latecomer_does_not),
        cmocka_unit_test(grass_under_a_start_is_eaten_on_tick_one_whatever_the_move),
        cmocka_unit_test(seats_take_the_starts_in_file_order_and_share_them),
        cmocka_unit_test(a_wolf_takes_two_ticks_for_a_step),
        cmocka_unit_test(a_wolf_hunts_the_sheep_nearest_by_path),
        cmocka_unit_test(a_wolf_aims_at_where_the_sheep_stood_before_the_tick),
        cmocka_unit_test(a_wolf_ignores_sheep_that_are_out_or_caught),
        cmocka_unit_test(the_seed_breaks_a_wolfs_ties_evenly),
        cmocka_unit_test(a_wolf_may_leave_a_stone_but_enters_none),
        cmocka_unit_test(a_wolf_with_no_path_waits),
        cmocka_unit_test(wolves_ignore_each_other_and_the_grass),
        cmocka_unit_test(touching_is_safe_and_any_overlap_is_not),
        cmocka_unit_test(a_sheep_can_be_caught_between_two_safe_ends_of_a_tick),
        cmocka_unit_test(a_sheep_can_slip_past_in_the_next_row),
        cmocka_unit_test(capture_agrees_with_a_far_finer_clock),
        cmocka_unit_test(a_caught_sheep_has_eaten_first_and_gets_no_bonus),
        cmocka_unit_test(the_game_runs_to_its_last_tick_and_survivors_get_ten),
        cmocka_unit_test(the_game_ends_early_once_all_are_caught_or_out),
        cmocka_unit_test(the_earlier_last_tuft_breaks_a_tie),
        cmocka_unit_test(a_tick_is_told_in_one_line),
        cmocka_unit_test(the_largest_views_are_under_100_kb_as_json),
        cmocka_unit_test(numbers_have_defaults_and_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
