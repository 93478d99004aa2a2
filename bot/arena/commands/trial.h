// Plays the games of `check`, each to its end before the next.
#pragma once

#include "bot/arena/runner/runner.h"

typedef struct Trials Trials;

typedef struct {
    const Settings *settings;
    const char *seed;
    const char *opponent; // a built-in bot, or NULL for a game alone
    int seat;             // of the bot on trial
} Trial;

// How it went for the bot. It owns its texts.
typedef struct {
    double score, opponent_score;
    Fault fault;
    char *why; // "" with no fault
    char *log;
    BrainTimes times;
} TrialResult;

// The bot is prepared when this returns. The sandbox may be NULL.
Trials *trials_open(Bot *bot, const Settings *settings, Sandbox *sandbox, GError **error);
void trials_free(Trials *trials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trials, trials_free)

bool trials_play(Trials *trials, const Trial *trial, TrialResult *result, GError **error);
void trial_result_clear(TrialResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialResult, trial_result_clear)
