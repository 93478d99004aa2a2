#include <stdlib.h>
#include <string.h>

#include "bot/strategies/reverse/beam_search.h"
#include "bot/strategies/reverse/strategies.h"
#include "common/games/reverse/rules.h"
#include "reverse.pb-c.h"
#include "tests/unit/playing.h"
#include "tests/unit/unit.h"

enum {
    LISTS_OF_NINE = 362880
};

static ReverseList shuffled(int size, uint64_t seed) {
    ReverseList list = reverse_list_in_order(size);
    Random dice = random_from_number(seed);
    random_shuffle(&dice, list.numbers, size);
    return list;
}

static Move answer(LocalBot *player, const ReverseList *list) {
    int32_t numbers[REVERSE_MAX_SIZE];
    for (int place = 0; place < list->size; place++)
        numbers[place] = list->numbers[place];
    Parlor__ReverseView view = PARLOR__REVERSE_VIEW__INIT;
    view.list = numbers;
    view.n_list = (size_t)list->size;
    Move move = (Move)strtol(local_bot_answer(player, &view.base), NULL, 10);
    assert_in_range(move, 1, list->size);
    return move;
}

static int moves_to_sort(const Strategy *strategy, ReverseList list, int time_ms) {
    g_auto(LocalBot) player = local_bot_new(&reverse_game, strategy, 0, 1);
    player.question.time_ms = time_ms;
    int moves = 0;
    for (; reverse_list_gaps(&list) > 0; moves++) {
        assert_true(moves < 10 * list.size);
        reverse_list_flip(&list, answer(&player, &list));
    }
    return moves;
}

static void assert_sorts(ReverseList list, const ReversePlan *plan) {
    for (int index = 0; index < plan->length; index++)
        reverse_list_flip(&list, plan->moves[index]);
    assert_int_equal(reverse_list_gaps(&list), 0);
}

static int rank_of(const ReverseList *list) {
    int rank = 0;
    for (int place = 0; place < list->size; place++) {
        rank *= list->size - place;
        for (int later = place + 1; later < list->size; later++)
            rank += list->numbers[later] < list->numbers[place];
    }
    return rank;
}

TEST(the_champion_and_the_quick_budget_match_breadth_first_search_on_all_lists_of_nine) {
    g_autofree ReverseList *queue = g_new(ReverseList, LISTS_OF_NINE);
    g_autofree int8_t *distances = memset(g_malloc(LISTS_OF_NINE), -1, LISTS_OF_NINE);
    int needing[11] = {0}, queued = 1;
    queue[0] = reverse_list_in_order(9);
    distances[0] = 0;
    g_auto(LocalBot) champion = local_bot_new(&reverse_game, &reverse_champion, 0, 1);
    champion.question.time_ms = 1; // its first try is then smaller than the quick budget
    for (int head = 0; head < queued; head++) {
        int8_t distance = distances[rank_of(&queue[head])];
        needing[distance]++;
        Move advice = answer(&champion, &queue[head]);
        for (Move move = 2; move <= 9; move++) {
            ReverseList next = queue[head];
            reverse_list_flip(&next, move);
            int8_t *known = &distances[rank_of(&next)];
            if (*known < 0) {
                *known = (int8_t)(distance + 1);
                queue[queued++] = next;
            }
            assert_true(move != advice || *known == distance - 1);
        }
        assert_true(advice > 1 || distance == 0);
        ReversePlan plan;
        assert_true(reverse_solve(&queue[head], REVERSE_QUICK_BUDGET, &plan));
        assert_int_equal(plan.length, distance);
    }
    int expected[] = {1, 8, 56, 391, 2278, 10666, 38015, 93585, 132697, 79379, 5804};
    assert_memory_equal(needing, expected, sizeof expected);
}

TEST(the_solver_gives_up_at_its_budget_and_keeps_the_plan_that_it_had) {
    ReverseList list = shuffled(40, 1);
    ReversePlan plan;
    assert_false(reverse_solve(&list, 20, &plan));
    plan = reverse_beam_search(&list, 20);
    int found = plan.length;
    assert_false(reverse_shorten(&list, 20, &plan));
    assert_sorts(list, &plan);
    assert_true(reverse_shorten(&list, REVERSE_PATIENT_BUDGET, &plan));
    assert_sorts(list, &plan);
    assert_true(plan.length < found);
}

TEST(the_champion_takes_the_fewest_moves_on_thirty_numbers) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        ReverseList list = shuffled(30, seed);
        ReversePlan plan;
        assert_true(reverse_solve(&list, REVERSE_PATIENT_BUDGET, &plan));
        assert_int_equal(moves_to_sort(&reverse_champion, list, 1000), plan.length);
    }
}

TEST(the_champion_comes_close_on_the_longest_list_with_little_time) {
    ReverseList list = shuffled(REVERSE_MAX_SIZE, 1);
    assert_true(moves_to_sort(&reverse_champion, list, 20) <= reverse_list_gaps(&list) + 3);
}

// 2 1 4 3 ... has few gaps, and no move that closes one. A beam led by gaps alone takes 23 moves.
TEST(the_beam_undoes_swapped_pairs_early) {
    ReverseList list = reverse_list_in_order(24);
    for (int place = 0; place < list.size; place++)
        list.numbers[place] = (uint8_t)((place ^ 1) + 1);
    ReversePlan plan = reverse_beam_search(&list, 10000);
    assert_sorts(list, &plan);
    assert_in_range(plan.length, 12, 21);
}

TEST(greedy_fetches_the_largest_and_then_places_it) {
    static const Move moves[] = {5, 8, 2, 7, 6, 2, 5, 2, 4, 3, 2};
    ReverseList list;
    assert_true(reverse_list_from_text(&list, "1 4 2 6 8 5 7 3 9", NULL));
    g_auto(LocalBot) player = local_bot_new(&reverse_game, &reverse_greedy, 0, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        assert_int_equal(answer(&player, &list), moves[i]);
        reverse_list_flip(&list, moves[i]);
    }
    assert_int_equal(answer(&player, &list), 1);
}

TEST(casual_lies_between_greedy_and_the_champion) {
    int greedy = 0, casual = 0, champion = 0;
    for (int size = REVERSE_MIN_SIZE; size <= 25; size++) {
        greedy += moves_to_sort(&reverse_greedy, shuffled(size, 2), 0);
        casual += moves_to_sort(&reverse_casual, shuffled(size, 2), 0);
        champion += moves_to_sort(&reverse_champion, shuffled(size, 2), 0);
    }
    assert_true(champion < casual && casual < greedy);
}

TEST(a_view_without_a_proper_list_is_unsound) {
    Parlor__ReverseView view = PARLOR__REVERSE_VIEW__INIT;
    Question question = {.view = &view.base};
    assert_false(reverse_strategies.view_is_sound(&question));
    view.list = (int32_t[]){2, 1, 259};
    view.n_list = 3;
    assert_false(reverse_strategies.view_is_sound(&question));
    view.n_list = 2;
    assert_true(reverse_strategies.view_is_sound(&question));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_champion_and_the_quick_budget_match_breadth_first_search_on_all_lists_of_nine),
        cmocka_unit_test(the_solver_gives_up_at_its_budget_and_keeps_the_plan_that_it_had),
        cmocka_unit_test(the_champion_takes_the_fewest_moves_on_thirty_numbers),
        cmocka_unit_test(the_champion_comes_close_on_the_longest_list_with_little_time),
        cmocka_unit_test(the_beam_undoes_swapped_pairs_early),
        cmocka_unit_test(greedy_fetches_the_largest_and_then_places_it),
        cmocka_unit_test(casual_lies_between_greedy_and_the_champion),
        cmocka_unit_test(a_view_without_a_proper_list_is_unsound),
    };
    return cmocka_run_group_tests_name("reverse bots", tests, NULL, NULL);
}
