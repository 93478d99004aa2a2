// A private server on which one bot plays trial games, one at a time.
#pragma once

#include "bot/runtime/bot_host.h"

typedef struct Bench Bench;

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

Bench *bench_open(GError **error);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

// Blocks until the game is over.
bool bench_play(Bench *bench, const Trial *trial, TrialResult *result, GError **error);
void trial_result_clear(TrialResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrialResult, trial_result_clear)
