#include <string.h>

#include "common/games/reverse/list.h"
#include "common/games/reverse/rules.h"
#include "reverse.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

// The resolved list, or the refusal.
static char *resolved(const char *pairs) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = playing_settings(&reverse_game, pairs, &(Seed){{0}}, &error);
    return g_strdup(settings ? settings_text(settings, "list") : error->message);
}

static const Parlor__ReverseView *view_of(const Play *play, int seat, Scratch *scratch) {
    return (const Parlor__ReverseView *)play_view(play, seat, scratch);
}

TEST(the_worked_example) {
    static const char *const moves[] = {"5", "8", "2", "7", "6", "2", "5", "2", "4", "3", "2"};
    g_autoptr(Play) play = playing_start(&reverse_game, 1, "list=1,4,2,6,8,5,7,3,9", "");
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++)
        playing_turn(play, moves[i]);
    assert_text_freed(playing_outcomes(play), "11 #1");
    assert_text_freed(playing_narration(play), "A: 2 -> 1 2 3 4 5 6 7 8 9, done in 11");
    g_autoptr(Scratch) scratch = scratch_new();
    assert_int_equal(view_of(play, 0, scratch)->fewest, 8);
}

TEST(a_list_is_read_as_people_type_it) {
    static const char *const forms[] = {"list=3,1,2",     "list=3 1 2", "list= 3, 1, 2, ",
                                        "list=[3, 1, 2]", "list=3;1;2", "size=3|list=03,1,2"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        assert_text_freed(resolved(forms[i]), "3,1,2");
}

TEST(a_bad_list_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"list=1,2,3", "The list is already in order."},
        {"list=1", "The list must have 2 to 64 numbers, as in list=3,1,2."},
        {"list=2,2,1", "The list has the number 2 twice."},
        {"list=4,2,1", "The list has 3 numbers, so they must be 1 to 3, not 4."},
        {"list=2,0,1", "The list has 3 numbers, so they must be 1 to 3, not 0."},
        {"list=2,one", "The list has 'one', which is not a number from 1 to 64."},
        {"size=4|list=2,1", "The size is 4, but the list has 2 numbers."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_text_freed(resolved(cases[i][0]), cases[i][1]);
}

TEST(a_list_may_be_as_long_as_the_limit_and_no_longer) {
    g_autoptr(GString) pair = g_string_new("list=");
    for (int number = REVERSE_MAX_SIZE; number > 0; number--)
        g_string_append_printf(pair, "%d,", number);
    g_autoptr(Play) play = playing_start(&reverse_game, 1, pair->str, "");
    playing_turn(play, "64");
    assert_text_freed(playing_outcomes(play), "1 #1");
    assert_text_freed(resolved(g_string_append(pair, "65")->str),
                      "The list must have 2 to 64 numbers, as in list=3,1,2.");
}

TEST(a_shuffle_is_never_in_order) {
    for (char seed[] = "a"; seed[0] <= 'z'; seed[0]++) {
        g_autoptr(Play) play = playing_start(&reverse_game, 1, "size=2", seed);
        playing_turn(play, "2");
        assert_text_freed(playing_outcomes(play), "1 #1");
    }
}

TEST(zero_resigns_and_other_answers_are_refused) {
    static const char *const refused[] = {"10", "-1", "", "two", "2.5", "4294967298"};
    g_autoptr(Play) play = playing_start(&reverse_game, 1, "", "");
    const char *why;
    assert_int_equal(play_read_move(play, 0, "0", &why), MOVE_RESIGN);
    assert_int_equal(play_read_move(play, 0, " 9 ", &why), 9);
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        assert_int_equal(play_read_move(play, 0, refused[i], &why), MOVE_REFUSED);
}

TEST(the_last_allowed_move_can_still_finish_and_ranks_above_those_out) {
    g_autoptr(Play) play = playing_start(&reverse_game, 4, "list=2,1", "");
    play_out(play, 3, FAULT_RESIGNED);
    playing_turn(play, "2 1 1");
    for (int move = 2; move < 20; move++)
        playing_turn(play, "1 1");
    playing_turn(play, "2 1");
    assert_text_freed(playing_outcomes(play), "1 #1, 20 #2, 20 #3 timeout, 20 #3 resigned");
}

TEST(rivals_see_counts_at_once_and_lists_at_the_end) {
    g_autoptr(Scratch) scratch = scratch_new();
    g_autoptr(Play) play = playing_start(&reverse_game, 2, "list=3,2,1", "");
    playing_turn(play, "3 1");
    const Parlor__ReverseRacer *rival = view_of(play, 1, scratch)->racers[0];
    assert_true(rival->done && rival->moves == 1 && rival->n_list == 0);
    playing_turn(play, "3");
    assert_int_equal(view_of(play, 1, scratch)->racers[0]->n_list, 3);
}

TEST(a_flip_of_any_length_reverses_just_the_front) {
    for (int count = 1; count <= REVERSE_MAX_SIZE; count++) {
        ReverseList list = reverse_list_in_order(REVERSE_MAX_SIZE);
        reverse_list_flip(&list, count);
        for (int place = 0; place <= REVERSE_MAX_SIZE; place++)
            assert_int_equal(list.numbers[place], place < count ? count - place : place + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example),
        cmocka_unit_test(a_list_is_read_as_people_type_it),
        cmocka_unit_test(a_bad_list_is_refused_with_its_cause),
        cmocka_unit_test(a_list_may_be_as_long_as_the_limit_and_no_longer),
        cmocka_unit_test(a_shuffle_is_never_in_order),
        cmocka_unit_test(zero_resigns_and_other_answers_are_refused),
        cmocka_unit_test(the_last_allowed_move_can_still_finish_and_ranks_above_those_out),
        cmocka_unit_test(rivals_see_counts_at_once_and_lists_at_the_end),
        cmocka_unit_test(a_flip_of_any_length_reverses_just_the_front),
    };
    return cmocka_run_group_tests_name("reverse", tests, NULL, NULL);
}
