// The settings that keep a game of sheep open for people.
#include "common/games/sheep/rules.h"
#include "sheep.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

static Scratch *scratch;

static const Parlor__SheepView *view_of(const Play *play) {
    return (const Parlor__SheepView *)play_view(play, SPECTATOR, scratch);
}

static void grass_grows_back_but_not_under_a_sheep(void **state G_GNUC_UNUSED) {
    g_autoptr(Play) play =
        playing_start(&sheep_game, 1, "regrow=2|map=sau 0 0\ngress 50 0\ngress 50 0", "");
    static const struct {
        const char *move;
        int grass, score;
    } ticks[] = {{"right", 0, 2}, {"left", 0, 2}, {"stay", 2, 2}, {"right", 0, 4},
                 {"stay", 0, 4},  {"stay", 0, 4}, {"stay", 0, 4}, {"left", 2, 4}};
    for (size_t tick = 0; tick < G_N_ELEMENTS(ticks); tick++) {
        playing_turn(play, ticks[tick].move);
        assert_int_equal(view_of(play)->n_grass, ticks[tick].grass);
        assert_int_equal(view_of(play)->sheep[0]->score, ticks[tick].score);
    }
}

static void a_caught_sheep_returns_clear_of_the_wolf(void **state G_GNUC_UNUSED) {
    g_autoptr(Play) play = playing_start(&sheep_game, 1, "respawn=3|ticks=5|map=WS*.......\n", "");
    playing_turn(play, "stay");
    for (int left = 3; left > 0; left--) {
        assert_int_equal(view_of(play)->sheep[0]->returns_in, left);
        playing_turn(play, "right");
    }
    assert_text_freed(playing_narration(play), "tick 4. A: returns (0).");
    assert_int_equal(view_of(play)->sheep[0]->x, view_of(play)->wolves[0]->x + 6);
    playing_turn(play, "stay");
    assert_int_equal(view_of(play)->sheep[0]->score, SHEEP_SURVIVAL_POINTS);
}

static void nobody_returns_too_late_or_after_resigning(void **state G_GNUC_UNUSED) {
    g_autoptr(Play) late = playing_start(&sheep_game, 1, "respawn=4|ticks=5|map=WS..\n", "");
    playing_turn(late, "stay");
    assert_true(play_is_over(late));
    g_autoptr(Play) play = playing_start(&sheep_game, 1, "respawn=1|map=WS..\n", "");
    playing_turn(play, "stay");
    play_out(play, 0, FAULT_RESIGNED);
    play_advance(play);
    assert_true(play_is_over(play));
}

static void assert_own_starts(const Parlor__SheepView *view) {
    for (size_t seat = 0; seat < view->n_sheep; seat++) {
        const Parlor__SheepAnimal *sheep = view->sheep[seat];
        for (size_t other = 0; other < seat; other++)
            assert_true(sheep->x != view->sheep[other]->x || sheep->y != view->sheep[other]->y);
        for (size_t i = 0; i < view->n_wolves; i++)
            assert_true(abs(sheep->x - view->wolves[i]->x) + abs(sheep->y - view->wolves[i]->y) >
                        2);
    }
}

static void every_sheep_has_a_start_on_a_map_that_fits(void **state G_GNUC_UNUSED) {
    static const char *const choices[] = {"map=flock", "own_starts=1", "own_starts=1|map=random"};
    for (int seats = 1; seats <= MAX_SEATS; seats++)
        for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
            g_autofree char *seed = g_strdup_printf("%d", seats);
            g_autoptr(Play) play = playing_start(&sheep_game, seats, choices[i], seed);
            assert_own_starts(view_of(play));
            assert_true(view_of(play)->width <= 26 && view_of(play)->height <= 16);
        }
}

static void the_ceiling_counts_only_the_regrowth_that_can_be_eaten(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *settings;
        int tufts;
    } cases[] = {
        {"ticks=2|map=S****\n", 4},
        {"regrow=2|ticks=7|map=S*X*\n", 3},
        {"regrow=1|ticks=10|map=S********\n", 11},
        {"regrow=1|ticks=4|map=sau 0 0\ngress 50 0\ngress 100 0\ngress 150 0\ngress 150 0", 7}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Play) play = playing_start(&sheep_game, 1, cases[i].settings, "");
        assert_int_equal((int)sheep_game.ceiling(play_rules_state(play)),
                         SHEEP_SURVIVAL_POINTS + cases[i].tufts);
    }
}

int main(void) {
    g_autoptr(Scratch) owned = scratch = scratch_new();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grass_grows_back_but_not_under_a_sheep),
        cmocka_unit_test(a_caught_sheep_returns_clear_of_the_wolf),
        cmocka_unit_test(nobody_returns_too_late_or_after_resigning),
        cmocka_unit_test(every_sheep_has_a_start_on_a_map_that_fits),
        cmocka_unit_test(the_ceiling_counts_only_the_regrowth_that_can_be_eaten),
    };
    return cmocka_run_group_tests_name("sheep for people", tests, NULL, NULL);
}
