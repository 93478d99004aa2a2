// Plays trial games one at a time, on the runner that competitions use.
#pragma once

#include "bot/arena/diagnosis/trial_result.h"

typedef struct TrialRunner TrialRunner;

typedef struct {
    const Settings *settings;
    const char *seed;
    const char *opponent; // a built-in bot, or NULL for a game alone
    int seat;             // the bot's
} Trial;

// The bot is not yet prepared. It and the sandbox, which may be NULL, outlive the runner.
TrialRunner *trial_runner_open(Bot *bot, Sandbox *sandbox, GError **error);
void trial_runner_free(TrialRunner *trials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialRunner, trial_runner_free)

// Blocks until the game is over.
bool trial_runner_play(TrialRunner *trials, const Trial *trial, TrialResult *result,
                       GError **error);
