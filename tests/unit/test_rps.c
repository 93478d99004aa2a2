#include "common/games/rps/rules.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

static Play *start(const char *settings) {
    return playing_start(&rps_game, 2, settings, "seed");
}

TEST(a_win_is_a_point_and_a_tie_is_half) {
    static const char *const rounds[][2] = {
        {"rock rock", "0.5 #1, 0.5 #1"},         {"rock paper", "0 #2, 1 #1"},
        {"rock scissors", "1 #1, 0 #2"},         {"paper rock", "1 #1, 0 #2"},
        {"paper paper", "0.5 #1, 0.5 #1"},       {"paper scissors", "0 #2, 1 #1"},
        {"scissors rock", "0 #2, 1 #1"},         {"scissors paper", "1 #1, 0 #2"},
        {"scissors scissors", "0.5 #1, 0.5 #1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++) {
        g_autoptr(Play) play = start("rounds=1");
        playing_turn(play, rounds[i][0]);
        assert_text_freed(playing_outcomes(play), rounds[i][1]);
    }
}

TEST(every_spelling_is_read_and_nothing_else) {
    static const char *const spellings[] = {"rock", " Paper ", "SCISSORS", "R",     "p",
                                            "s",    "stein",   "Papir",    "saks\r"};
    static const char *const others[] = {"", "0", "ro", "rocks", "rock paper", "lizard"};
    g_autoptr(Play) play = start("");
    const char *why = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_int_equal(play_read_move(play, 0, spellings[i], &why), i % RPS_THROWS);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_int_equal(play_read_move(play, 0, others[i], &why), MOVE_REFUSED);
    assert_string_equal(why, "A move is rock, paper or scissors (r, p or s).");
}

TEST(rounds_have_a_range_and_two_defaults) {
    g_autoptr(Settings) settings = settings_new(&rps_game);
    assert_int_equal(settings_number(settings, "rounds"), 1000);
    settings_use_defaults(settings, true);
    assert_int_equal(settings_number(settings, "rounds"), 100);
    assert_true(settings_set(settings, "rounds", "1000000", NULL));
    assert_false(settings_set(settings, "rounds", "1000001", NULL));
    assert_false(settings_set(settings, "rounds", "0", NULL));
}

TEST(each_seat_sees_the_round_from_its_own_side) {
    g_autoptr(Play) play = start("rounds=5");
    assert_text_freed(playing_view_json(play, 0),
                      "{\"rounds\":5,\"last\":null,\"played\":0,\"my_points\":0,"
                      "\"their_points\":0}");
    playing_turn(play, "rock paper");
    assert_text_freed(playing_view_json(play, 1),
                      "{\"rounds\":5,\"last\":{\"mine\":\"paper\",\"theirs\":\"rock\"},"
                      "\"played\":1,\"my_points\":1,\"their_points\":0}");
    g_autofree char *first_seat = playing_view_json(play, 0);
    assert_text_freed(playing_view_json(play, SPECTATOR), first_seat);
    assert_text_freed(playing_narration(play), "A: rock. B: paper -> B wins");
}

TEST(the_seat_left_wins_the_other_rounds_and_ranks_first_even_if_behind) {
    g_autoptr(Play) play = start("rounds=5");
    for (int round = 0; round < 3; round++)
        playing_turn(play, "paper rock");
    play_out(play, 0, FAULT_CRASHED);
    playing_turn(play, "rock");
    assert_text_freed(playing_outcomes(play), "3 #2 crashed, 2 #1");
}

TEST(nobody_wins_the_other_rounds_when_both_are_out) {
    g_autoptr(Play) play = start("rounds=5");
    playing_turn(play, "paper rock");
    play_out(play, 0, FAULT_TIMEOUT);
    play_out(play, 1, FAULT_ILLEGAL);
    play_advance(play);
    assert_text_freed(playing_outcomes(play), "1 #1 timeout, 0 #2 illegal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_win_is_a_point_and_a_tie_is_half),
        cmocka_unit_test(every_spelling_is_read_and_nothing_else),
        cmocka_unit_test(rounds_have_a_range_and_two_defaults),
        cmocka_unit_test(each_seat_sees_the_round_from_its_own_side),
        cmocka_unit_test(the_seat_left_wins_the_other_rounds_and_ranks_first_even_if_behind),
        cmocka_unit_test(nobody_wins_the_other_rounds_when_both_are_out),
    };
    return cmocka_run_group_tests_name("rps", tests, NULL, NULL);
}
