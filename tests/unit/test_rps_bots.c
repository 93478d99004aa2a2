#include <string.h>

#include "bot/strategies/rps/strategies.h"
#include "common/games/rps/rules.h"
#include "rps.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

// Tells the player of a round (none if `theirs` is negative) and returns its next move.
static Move answer_after(LocalBot *player, Move mine, Move theirs) {
    Parlor__RpsView view = PARLOR__RPS_VIEW__INIT;
    Parlor__RpsRound last = PARLOR__RPS_ROUND__INIT;
    if (theirs >= 0) {
        last.mine = (char *)rps_throw_text(mine);
        last.theirs = (char *)rps_throw_text(theirs);
        view.last = &last;
    }
    return rps_throw_from_text(local_bot_answer(player, &view.base));
}

// The initials of every move that the bot makes, under many seeds, after these throws.
static char *answers_to(const Strategy *strategy, int parameter, const char *theirs) {
    char *seen = g_strdup("---");
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_auto(LocalBot) player = local_bot_new(&rps_game, strategy, parameter, seed);
        Move move = answer_after(&player, -1, -1);
        for (const char *initial = theirs; *initial; initial++)
            move = answer_after(&player, move, rps_throw_from_text((char[]){*initial, '\0'}));
        seen[move] = rps_throw_text(move)[0];
    }
    return seen;
}

// The first bot's share of the points.
static double share(const Strategy *first, const Strategy *second, int rounds, uint32_t seed) {
    g_auto(LocalBot) one = local_bot_new(&rps_game, first, first->default_parameter, 2 * seed);
    g_auto(LocalBot) two =
        local_bot_new(&rps_game, second, second->default_parameter, 2 * seed + 1);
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
        g_auto(LocalBot) player = local_bot_new(&rps_game, &rps_historian, length, 0);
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

TEST(the_champion_beats_the_other_bots) {
    assert_true(share(&rps_champion, &rps_sequential, 1000, 1) > 0.99);
    assert_true(share(&rps_champion, &rps_most_common, 1000, 1) > 0.8);
    assert_true(share(&rps_champion, &rps_casual, 1000, 1) > 0.7);
}

// The best reply to each single round scores 0.75.
TEST(the_champion_looks_ahead_against_historian) {
    assert_true(share(&rps_champion, &rps_historian, 3000, 1) > 0.81);
}

TEST(casual_beats_a_simple_habit_and_loses_to_a_student_of_its_own) {
    assert_true(share(&rps_casual, &rps_sequential, 1000, 1) > 0.53);
    assert_true(share(&rps_casual, &rps_historian, 1000, 1) < 0.47);
}

typedef Move Opponent(int round, Move mine_before, Move theirs_before, Random *dice);

// The champion's wins minus losses per round, from round `first` to the end. If `overruled`,
// random throws are played in place of its answers, as when it only gives hints.
static double edge(Opponent *opponent, int first, int rounds, bool overruled) {
    g_auto(LocalBot) champion = local_bot_new(&rps_game, &rps_champion, 0, 1);
    Random dice = random_from_number(2);
    Move mine = -1, theirs = -1;
    int lead = 0;
    for (int round = 0; round < rounds; round++) {
        Move answer = answer_after(&champion, mine, theirs);
        theirs = round == 0 ? RPS_ROCK : opponent(round, mine, theirs, &dice);
        mine = overruled ? random_below(&dice, RPS_THROWS) : answer;
        lead += round >= first ? rps_payoff(answer, theirs) : 0;
    }
    return (double)lead / (rounds - first);
}

#define OPPONENT(name)                                                                             \
    static Move name(int round G_GNUC_UNUSED, Move mine G_GNUC_UNUSED, Move theirs G_GNUC_UNUSED,  \
                     Random *dice G_GNUC_UNUSED)

OPPONENT(add_both) {
    return (mine + theirs) % RPS_THROWS;
}

OPPONENT(never_repeat) {
    return (theirs + 1 + random_below(dice, 2)) % RPS_THROWS;
}

OPPONENT(random_on_even_rounds) {
    return round % 2 ? (theirs + round) % RPS_THROWS : random_below(dice, RPS_THROWS);
}

OPPONENT(repeat_a_long_tune) {
    Random tune = random_from_number((uint64_t)round % 300);
    return random_below(&tune, RPS_THROWS);
}

OPPONENT(wake_after_a_long_sleep) {
    return round < 5000 ? RPS_ROCK : rps_what_beats(mine);
}

// The best possible edges are 1, 1/2, 1/2 and 1.
TEST(the_champion_finds_each_kind_of_pattern) {
    assert_true(edge(add_both, 20, 200, false) > 0.98);
    assert_true(edge(never_repeat, 100, 1000, false) > 0.42);
    assert_true(edge(random_on_even_rounds, 100, 1000, false) > 0.42);
    assert_true(edge(repeat_a_long_tune, 400, 700, false) > 0.95);
}

TEST(the_champion_adapts_late_in_a_long_match) {
    assert_true(edge(wake_after_a_long_sleep, 5030, 5200, false) > 0.95);
}

TEST(the_champion_advises_from_the_throws_that_were_played) {
    assert_true(edge(add_both, 20, 200, true) > 0.98);
}

// This opponent runs the champion itself on other dice, and beats what it would throw. Against
// advice that was always followed it would win nearly every round.
TEST(the_champion_throws_at_random_when_it_is_being_read) {
    g_auto(LocalBot) champion = local_bot_new(&rps_game, &rps_champion, 0, 1);
    g_auto(LocalBot) twin = local_bot_new(&rps_game, &rps_champion, 0, 2);
    Move mine = -1, theirs = -1;
    int lead = 0;
    for (int round = 0; round < 3000; round++) {
        Move next = answer_after(&champion, mine, theirs);
        theirs = rps_what_beats(answer_after(&twin, mine, theirs));
        mine = next;
        lead += rps_payoff(mine, theirs);
    }
    assert_true(lead > -150);
}

TEST(the_champion_opens_at_random_and_repeats_itself_under_one_seed) {
    assert_text_freed(answers_to(&rps_champion, 0, ""), "rps");
    assert_true(share(&rps_champion, &rps_casual, 300, 5) ==
                share(&rps_champion, &rps_casual, 300, 5));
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
        cmocka_unit_test(the_champion_beats_the_other_bots),
        cmocka_unit_test(the_champion_looks_ahead_against_historian),
        cmocka_unit_test(casual_beats_a_simple_habit_and_loses_to_a_student_of_its_own),
        cmocka_unit_test(the_champion_finds_each_kind_of_pattern),
        cmocka_unit_test(the_champion_adapts_late_in_a_long_match),
        cmocka_unit_test(the_champion_advises_from_the_throws_that_were_played),
        cmocka_unit_test(the_champion_throws_at_random_when_it_is_being_read),
        cmocka_unit_test(the_champion_opens_at_random_and_repeats_itself_under_one_seed),
        cmocka_unit_test(a_view_with_an_unknown_throw_is_unsound),
    };
    return cmocka_run_group_tests_name("rps bots", tests, NULL, NULL);
}
