// A private server on which one bot plays trial games, one at a time.
#pragma once

#include "bot/runtime/bot_host.h"

typedef struct TrialServer TrialServer;

typedef struct {
    const Settings *settings;
    const char *seed;
    const Bot *bot, *opponent; // prepared; the opponent is NULL for a game alone
    int seat;                  // the bot's
} Trial;

// How it went for the bot. It owns its texts.
typedef struct {
    double score, opponent_score;
    Fault fault;
    char *why; // "" with no fault
    char *log;
    BrainTimes times;
} TrialResult;

TrialServer *trial_server_open(GError **error);
void trial_server_free(TrialServer *trials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrialServer, trial_server_free)

// Blocks until the game is over.
bool trial_server_play(TrialServer *trials, const Trial *trial, TrialResult *result,
                       GError **error);
void trial_result_clear(TrialResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialResult, trial_result_clear)
