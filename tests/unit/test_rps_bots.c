#include <string.h>

#include "bot/strategies/rps/strategies.h"
#include "common/games/rps.h"
#include "rps.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

// Tells the player of a round (none if `theirs` is negative) and returns its next move.
static Move answer_after(Player *player, Move mine, Move theirs) {
    Parlor__RpsView view = PARLOR__RPS_VIEW__INIT;
    Parlor__RpsRound last = PARLOR__RPS_ROUND__INIT;
    if (theirs >= 0) {
        last.mine = (char *)rps_throw_text(mine);
        last.theirs = (char *)rps_throw_text(theirs);
        view.last = &last;
    }
    return rps_throw_from_text(player_answer(player, &view.base));
}

// The initials of every move that the bot makes, under many seeds, after these throws.
static char *answers_to(const Strategy *strategy, int parameter, const char *theirs) {
    char *seen = g_strdup("---");
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_auto(Player) player = player_new(&rps_game, strategy, parameter, seed);
        Move move = answer_after(&player, -1, -1);
        for (const char *initial = theirs; *initial; initial++)
            move = answer_after(&player, move, rps_throw_from_text((char[]){*initial, '\0'}));
        seen[move] = rps_throw_text(move)[0];
    }
    return seen;
}

// The first bot's share of the points.
static double share(const Strategy *first, const Strategy *second, int rounds, uint32_t seed) {
    g_auto(Player) one = player_new(&rps_game, first, first->default_parameter, 2 * seed);
    g_auto(Player) two = player_new(&rps_game, second, second->default_parameter, 2 * seed + 1);
    Move mine = -1, theirs = -1;
    int lead = 0;
    for (int round = 0; round < rounds; round++) {
        Move next = answer_after(&one, mine, theirs);
        theirs = answer_after(&two, theirs, mine);
        mine = next;
        lead += rps_payoff(mine, theirs);
    }
    return 0.5 + 0.5 * lead / rounds;
}

TEST(the_worked_example) {
    const char *theirs = "rsrrpsprprrsps";
    assert_text_freed(answers_to(&rps_most_common, 0, theirs), "-p-");
    assert_text_freed(answers_to(&rps_historian, 1, theirs), "--s");
    assert_text_freed(answers_to(&rps_historian, 2, theirs), "--s");
    assert_text_freed(answers_to(&rps_historian, 3, theirs), "rps");
}

TEST(sequential_goes_by_the_turn) {
    assert_text_freed(answers_to(&rps_sequential, 0, ""), "r--");
    assert_text_freed(answers_to(&rps_sequential, 0, "p"), "--s");
    assert_text_freed(answers_to(&rps_sequential, 0, "pp"), "-p-");
    assert_text_freed(answers_to(&rps_sequential, 0, "ppp"), "r--");
}

TEST(the_first_move_and_ties_are_left_to_chance) {
    assert_text_freed(answers_to(&rps_most_common, 0, ""), "rps");
    assert_text_freed(answers_to(&rps_most_common, 0, "rp"), "-ps");
    assert_text_freed(answers_to(&rps_historian, 1, "r"), "rps");
    assert_text_freed(answers_to(&rps_historian, 1, "rprsr"), "r-s");
}

TEST(historian_counts_only_whole_runs_up_to_the_longest) {
    int longest = rps_historian.max_parameter;
    g_autofree char *rocks = g_strnfill((gsize)longest + 1, 'r');
    assert_text_freed(answers_to(&rps_historian, longest, rocks + 1), "rps");
    assert_text_freed(answers_to(&rps_historian, longest, rocks), "-p-");
}

TEST(historian_agrees_with_a_search_of_the_whole_history) {
    Random dice = random_from_number(1);
    for (int length = 1; length <= 6; length++) {
        g_auto(Player) player = player_new(&rps_game, &rps_historian, length, 0);
        uint8_t history[400];
        answer_after(&player, -1, -1);
        for (int seen = 1; seen <= (int)sizeof history; seen++) {
            history[seen - 1] = (uint8_t)random_below(&dice, RPS_THROWS);
            int counts[RPS_THROWS] = {0};
            for (int next = length; next < seen; next++)
                counts[history[next]] +=
                    memcmp(history + next - length, history + seen - length, (size_t)length) == 0;
            Move beaten = (answer_after(&player, RPS_ROCK, history[seen - 1]) + 2) % RPS_THROWS;
            assert_int_equal(counts[beaten], MAX(counts[0], MAX(counts[1], counts[2])));
        }
    }
}

TEST(historian_learns_sequential) {
    assert_true(share(&rps_historian, &rps_sequential, 1000, 1) > 0.99);
}

TEST(a_view_with_an_unknown_throw_is_unsound) {
    Parlor__RpsView view = PARLOR__RPS_VIEW__INIT;
    Parlor__RpsRound last = PARLOR__RPS_ROUND__INIT;
    Question question = {.view = &view.base};
    assert_true(rps_strategies.view_is_sound(&question));
    view.last = &last;
    last.mine = "rock";
    last.theirs = "lizard";
    assert_false(rps_strategies.view_is_sound(&question));
    last.theirs = "paper";
    assert_true(rps_strategies.view_is_sound(&question));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example),
        cmocka_unit_test(sequential_goes_by_the_turn),
        cmocka_unit_test(the_first_move_and_ties_are_left_to_chance),
        cmocka_unit_test(historian_counts_only_whole_runs_up_to_the_longest),
        cmocka_unit_test(historian_agrees_with_a_search_of_the_whole_history),
        cmocka_unit_test(historian_learns_sequential),
        cmocka_unit_test(a_view_with_an_unknown_throw_is_unsound),
    };
    return cmocka_run_group_tests_name("rps bots", tests, NULL, NULL);
}
