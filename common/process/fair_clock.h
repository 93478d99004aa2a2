// A program's clock that no other work on the machine can touch. It charges the CPU time of the
// whole process tree, between turns too, and the time in a turn for which the tree was seen asleep.
// It only counts: the caller brings the time of day and the readings.
#pragma once

#include "common/process/process_tree.h"

// Plain data, changed only by these functions.
typedef struct {
    int64_t move_us, bank_us;
    int64_t spent_us;    // on this turn, or on the coming one
    int64_t asked_at_us; // 0 between turns
    int64_t read_at_us, progress_at_us;
    int64_t unread_turns_us; // the turns that ended with no reading, since the last one
    int64_t charged_cpu_us;
    TreeUsage last;
} FairClock;

FairClock fair_clock_start(int move_ms, int bank_ms, int64_t now_us);

void fair_clock_begin_turn(FairClock *clock, int64_t now_us);
// `owes_answer` is false if the program may be asleep only because we are slow.
void fair_clock_take_reading(FairClock *clock, const TreeUsage *usage, bool owes_answer,
                             int64_t now_us);
// In a turn: how long until the next reading.
int64_t fair_clock_next_reading_ms(const FairClock *clock, int64_t now_us);
// At an answer. A quick turn needs no reading.
bool fair_clock_wants_reading(const FairClock *clock, int64_t now_us);
bool fair_clock_has_run_out(const FairClock *clock);
// Returns what the turn took.
int64_t fair_clock_end_turn(FairClock *clock, int64_t now_us);
