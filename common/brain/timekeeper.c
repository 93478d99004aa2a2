#include "common/brain/timekeeper.h"

#include "common/brain/limits.h"

Timekeeper timekeeper_start(BrainProcess *process, const BrainOptions *options) {
    bool is_timed = options->move_ms > 0 || options->bank_ms > 0;
    return (Timekeeper){
        .process = process,
        .guard = options->guard,
        .is_timed = is_timed,
        .clock = fair_clock_start(options->move_ms, options->bank_ms, g_get_monotonic_time()),
        .full_bank_us = options->bank_ms * (int64_t)1000,
        .granted_ms = is_timed ? options->bank_ms : UNTIMED_START_MS,
    };
}

void timekeeper_begin_turn(Timekeeper *keeper, int time_ms) {
    keeper->granted_ms +=
        keeper->is_timed ? keeper->clock.move_us / 1000 : MAX(time_ms, UNTIMED_MOVE_MS);
    fair_clock_begin_turn(&keeper->clock, g_get_monotonic_time());
}

bool timekeeper_read(Timekeeper *keeper) {
    return brain_process_read_clock(keeper->process, &keeper->clock, true);
}

bool timekeeper_end_turn(Timekeeper *keeper, uint32_t turn) {
    FairClock *clock = &keeper->clock;
    int64_t now_us = g_get_monotonic_time();
    if (keeper->is_timed && fair_clock_wants_reading(clock, now_us) && !timekeeper_read(keeper))
        return false;
    if (fair_clock_has_run_out(clock))
        return true;
    double spent_ms = (double)fair_clock_end_turn(clock, MAX(now_us, clock->read_at_us)) / 1000;
    keeper->was_quick = spent_ms < QUICK_TURN_MS;
    if (keeper->times.answers++ == 0) {
        keeper->times.first_ms = spent_ms;
    } else if (spent_ms > keeper->times.slowest_ms) {
        keeper->times.slowest_ms = spent_ms;
        keeper->times.slowest_turn = turn;
    }
    return true;
}

bool timekeeper_has_run_out(const Timekeeper *keeper) {
    return fair_clock_has_run_out(&keeper->clock);
}

bool timekeeper_is_at_work(const Timekeeper *keeper) {
    const TreeUsage *last = &keeper->clock.last;
    return !timekeeper_has_run_out(keeper) && (last->is_runnable || last->is_in_kernel_wait);
}

int64_t timekeeper_allowed_ms(const Timekeeper *keeper) {
    const FairClock *clock = &keeper->clock;
    return clock->bank_us == keeper->full_bank_us ? (clock->move_us + clock->bank_us) / 1000 : 0;
}

int64_t timekeeper_next_reading_ms(const Timekeeper *keeper) {
    return fair_clock_next_reading_ms(&keeper->clock, g_get_monotonic_time());
}

int timekeeper_watch_ms(const Timekeeper *keeper) {
    if (keeper->guard)
        return keeper->guard->watch_ms;
    return keeper->is_timed ? BRAIN_WATCH_MS : 0;
}

Fault timekeeper_check_limits(const Timekeeper *keeper, bool was_just_read, char **why) {
    const BrainGuard *guard = keeper->guard;
    pid_t root = brain_process_root(keeper->process);
    const TreeUsage *reading = was_just_read ? &keeper->clock.last : NULL;
    return guard && root ? guard->watch(guard->context, root, reading, keeper->granted_ms, why)
                         : FAULT_NONE;
}
