// The fair clock's arithmetic, on readings that are made up. Times are in milliseconds.
#include "common/process/fair_clock.h"
#include "tests/unit/unit.h"

enum {
    START = 1000000,
    ASLEEP = 0,
    RUNNABLE = 1,
};

static int64_t at(int64_t ms) {
    return START + ms * 1000;
}

static void read_at(FairClock *clock, int64_t ms, int64_t cpu, int64_t waited, bool is_runnable) {
    TreeUsage usage = {
        .tasks = 2, .cpu_us = cpu * 1000, .wait_us = waited * 1000, .is_runnable = is_runnable};
    fair_clock_take_reading(clock, &usage, true, at(ms));
}

static FairClock begin(int move_ms, int bank_ms) {
    FairClock clock = fair_clock_start(move_ms, bank_ms, at(0));
    fair_clock_begin_turn(&clock, at(0));
    return clock;
}

TEST(waiting_for_a_processor_is_free_and_sleep_is_not) {
    FairClock clock = begin(100, 0);
    read_at(&clock, 5000, 30, 0, RUNNABLE); // the kernel has yet to count this wait
    read_at(&clock, 5010, 32, 4978, ASLEEP);
    assert_int_equal(clock.spent_us, 32000);
    read_at(&clock, 5078, 32, 4978, ASLEEP);
    assert_false(fair_clock_has_run_out(&clock));
    read_at(&clock, 5079, 32, 4978, ASLEEP);
    assert_true(fair_clock_has_run_out(&clock));
}

TEST(the_waits_of_a_process_that_has_ended_are_not_taken_for_sleep) {
    FairClock clock = begin(100, 0);
    read_at(&clock, 10, 1, 0, RUNNABLE);
    TreeUsage after = {.tasks = 2, .cpu_us = 2000, .reaped_faults = 80};
    fair_clock_take_reading(&clock, &after, true, at(900));
    assert_int_equal(clock.spent_us, 2000);
}

TEST(work_between_turns_counts_toward_the_next_and_sleep_does_not) {
    FairClock clock = begin(100, 50);
    fair_clock_end_turn(&clock, at(0));
    read_at(&clock, 9000, 120, 0, ASLEEP);
    fair_clock_begin_turn(&clock, at(9000));
    assert_true(fair_clock_wants_reading(&clock, at(9000)));
    assert_int_equal(fair_clock_end_turn(&clock, at(9000)), 120000);
    assert_int_equal(clock.bank_us, 30000);
}

TEST(quick_turns_need_no_reading_and_cost_a_later_turn_nothing) {
    FairClock clock = begin(1000, 0);
    for (int ms = 1; ms <= 15; ms++) {
        assert_false(fair_clock_wants_reading(&clock, at(ms)));
        fair_clock_end_turn(&clock, at(ms));
        fair_clock_begin_turn(&clock, at(ms));
    }
    read_at(&clock, 1015, 1015, 0, RUNNABLE);
    assert_int_equal(clock.spent_us, 1000000);
}

TEST(a_process_that_ends_unwaited_for_leaves_no_credit) {
    FairClock clock = begin(5000, 0);
    int64_t sums[] = {1000, 0, 0, 1000};
    for (int i = 0; i < 4; i++)
        read_at(&clock, 1000 * (i + 1), sums[i], 0, RUNNABLE);
    assert_in_range(clock.spent_us, 1950000, 2000000);
}

TEST(a_wait_in_the_kernel_is_free_until_it_is_a_hang) {
    FairClock clock = begin(100, 0);
    TreeUsage blocked = {.tasks = 1, .is_in_kernel_wait = true};
    fair_clock_take_reading(&clock, &blocked, true, at(4900));
    assert_int_equal(clock.spent_us, 0);
    fair_clock_take_reading(&clock, &blocked, true, at(5100));
    assert_true(fair_clock_has_run_out(&clock));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiting_for_a_processor_is_free_and_sleep_is_not),
        cmocka_unit_test(the_waits_of_a_process_that_has_ended_are_not_taken_for_sleep),
        cmocka_unit_test(work_between_turns_counts_toward_the_next_and_sleep_does_not),
        cmocka_unit_test(quick_turns_need_no_reading_and_cost_a_later_turn_nothing),
        cmocka_unit_test(a_process_that_ends_unwaited_for_leaves_no_credit),
        cmocka_unit_test(a_wait_in_the_kernel_is_free_until_it_is_a_hang),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
