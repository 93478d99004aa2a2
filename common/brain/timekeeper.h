// Holds a program to its fair clock, if it has one, and to its sandbox's limits. It sets no timers.
#pragma once

#include "common/brain/process.h"

typedef struct {
    uint32_t answers;
    double first_ms;   // with the program's start-up
    double slowest_ms; // of the later ones
    uint32_t slowest_turn;
} BrainTimes;

// Plain data, changed only by these functions.
typedef struct {
    BrainProcess *process;
    const BrainGuard *guard;
    bool is_timed;
    FairClock clock;
    int64_t full_bank_us, granted_ms;
    BrainTimes times;
    bool was_quick; // on its last turn
} Timekeeper;

Timekeeper timekeeper_start(BrainProcess *process, const BrainOptions *options);
// `time_ms` is what the question offers.
void timekeeper_begin_turn(Timekeeper *keeper, int time_ms);
// These two are false after a failure of the machine, which the process tells of.
bool timekeeper_read(Timekeeper *keeper);
// At an answer. The turn stays open if its time has run out.
bool timekeeper_end_turn(Timekeeper *keeper, uint32_t turn);

bool timekeeper_has_run_out(const Timekeeper *keeper);
// By the last reading: whether it has time left, and is not asleep.
bool timekeeper_is_at_work(const Timekeeper *keeper);
// For a timeout's sentence, or 0 where the figure would differ from run to run.
int64_t timekeeper_allowed_ms(const Timekeeper *keeper);
// In a timed turn: how long until the next reading.
int64_t timekeeper_next_reading_ms(const Timekeeper *keeper);
// How often it must be watched, in turn or not; 0 for never.
int timekeeper_watch_ms(const Timekeeper *keeper);
// If it has passed a limit of its sandbox: the fault, and a sentence that the caller frees.
Fault timekeeper_check_limits(const Timekeeper *keeper, bool was_just_read, char **why);
