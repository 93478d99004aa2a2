#include "common/process/fair_clock.h"

enum {
    // Turns go unread for up to this part of move_ms, which is the most that a program can gain.
    UNREAD_PART = 50,
    // Sleep goes unseen between the last reading and the answer, so readings are this close.
    READING_PART = 10,
    SHORTEST_READING_MS = 2,
    FIRST_READING_MS = 10,
    LONGEST_READING_MS = 50,
    // The time of reaped processes comes in two fields, each rounded down to a hundredth.
    ROUNDING_US = 20000,
    // A slow disk is the machine's doing, but a program can also hang itself in the kernel.
    LONGEST_KERNEL_WAIT_US = 5000000,
};

FairClock fair_clock_start(int move_ms, int bank_ms, int64_t now_us) {
    return (FairClock){.move_us = move_ms * (int64_t)1000,
                       .bank_us = bank_ms * (int64_t)1000,
                       .read_at_us = now_us,
                       .progress_at_us = now_us};
}

void fair_clock_begin_turn(FairClock *clock, int64_t now_us) {
    clock->asked_at_us = clock->progress_at_us = now_us;
}

static bool is_asleep(const TreeUsage *usage) {
    return usage->tasks > 0 && !usage->is_runnable && !usage->is_in_kernel_wait;
}

// A tree that is asleep now has no wait for a processor still open, so what neither its CPU time
// nor its waits explain was sleep. A task that ends takes its waits with it, and leaves us in
// doubt.
static int64_t sleep_since_last_reading(const FairClock *clock, const TreeUsage *usage,
                                        int64_t now_us) {
    const TreeUsage *last = &clock->last;
    bool hangs = !usage->is_runnable && now_us - clock->progress_at_us > LONGEST_KERNEL_WAIT_US;
    bool has_lost_waits = usage->tasks < last->tasks || usage->wait_us < last->wait_us ||
                          usage->reaped_faults != last->reaped_faults;
    if (!(is_asleep(usage) || hangs) || (has_lost_waits && !is_asleep(last)))
        return 0;
    int64_t explained_us =
        MAX(usage->cpu_us - last->cpu_us, 0) + MAX(usage->wait_us - last->wait_us, 0);
    return MAX(now_us - MAX(clock->read_at_us, clock->asked_at_us) - explained_us, 0);
}

// The sum dips while a process is being reaped, and falls for good when one ends unwaited for.
static int64_t take_new_cpu(FairClock *clock, const TreeUsage *usage) {
    int64_t steady_us = MAX(usage->cpu_us, clock->last.cpu_us);
    int64_t charged_us = MIN(clock->charged_cpu_us, steady_us + ROUNDING_US);
    clock->charged_cpu_us = MAX(charged_us, usage->cpu_us);
    return clock->charged_cpu_us - charged_us;
}

void fair_clock_take_reading(FairClock *clock, const TreeUsage *usage, bool owes_answer,
                             int64_t now_us) {
    if (usage->cpu_us != clock->last.cpu_us || usage->tasks == 0)
        clock->progress_at_us = now_us;
    if (owes_answer && clock->asked_at_us)
        clock->spent_us += sleep_since_last_reading(clock, usage, now_us);
    int64_t cpu_us = take_new_cpu(clock, usage);
    clock->spent_us += MAX(cpu_us - clock->unread_turns_us, 0);
    clock->unread_turns_us = 0;
    clock->last = *usage;
    clock->read_at_us = now_us;
}

int64_t fair_clock_next_reading_ms(const FairClock *clock, int64_t now_us) {
    int64_t first_ms =
        CLAMP(clock->move_us / 1000 / READING_PART, SHORTEST_READING_MS, FIRST_READING_MS);
    int64_t due_ms =
        CLAMP((now_us - clock->asked_at_us) / 1000 / READING_PART, first_ms, LONGEST_READING_MS);
    int64_t left_ms = (clock->move_us + clock->bank_us - clock->spent_us) / 1000;
    return CLAMP(left_ms, SHORTEST_READING_MS, due_ms);
}

bool fair_clock_wants_reading(const FairClock *clock, int64_t now_us) {
    int64_t unread_us = now_us - clock->read_at_us;
    int64_t in_turns_us =
        clock->unread_turns_us + now_us - MAX(clock->read_at_us, clock->asked_at_us);
    return in_turns_us > clock->move_us / UNREAD_PART ||
           clock->spent_us + unread_us > clock->move_us;
}

bool fair_clock_has_run_out(const FairClock *clock) {
    return clock->spent_us > clock->move_us + clock->bank_us;
}

int64_t fair_clock_end_turn(FairClock *clock, int64_t now_us) {
    int64_t unread_us = now_us - MAX(clock->read_at_us, clock->asked_at_us);
    int64_t spent_us = clock->spent_us;
    clock->unread_turns_us += unread_us;
    clock->bank_us = MAX(clock->bank_us - MAX(spent_us - clock->move_us, 0), 0);
    clock->spent_us = clock->asked_at_us = 0;
    return spent_us + unread_us;
}
