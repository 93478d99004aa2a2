// How one game went for one bot, and what a beginner should make of that.
#pragma once

#include "bot/arena/runner/runner.h"

// The worst last. Stores hold these numbers.
typedef enum {
    VERDICT_READY,
    VERDICT_WARNED,
    VERDICT_LOSES_MOVES,
    VERDICT_NOT_READY,
} Verdict;

// It owns what it points to.
typedef struct {
    double score, opponent_score;
    Fault fault;
    char *why; // "" with no fault
    char *log;
    BrainTimes times;
    BotErrors *errors; // may be NULL
    Record *record;
} TrialResult;

// The job wanted its record. Without details, there are no prints or times.
TrialResult trial_result_of(const Job *job, const JobResult *result, int seat);
void trial_result_clear(TrialResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialResult, trial_result_clear)

Verdict trial_result_judge(const TrialResult *result, const Bot *bot);
// Sentences on how the game ended, its errors and its times. The caller frees them.
GStrv trial_result_tell(const TrialResult *result, const Settings *settings, int seat);
