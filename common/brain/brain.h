// A bot program as a child process for one match, spoken to in JSON lines. Nothing here blocks.
// Its whole process tree dies with the Brain, or with us, however we end.
#pragma once

#include "common/brain/bot_errors.h"
#include "common/brain/brain_options.h"
#include "common/brain/log.h"
#include "common/brain/question.h"
#include "common/brain/timekeeper.h"

typedef struct Brain Brain;

// Handlers run from the loop, never from inside a brain_ call. Each may free the brain.
typedef struct {
    // The trimmed answer to the newest question; answers to older ones are dropped. It is plain
    // text that fits a Move, but only the server knows whether it is legal.
    void (*answer)(void *context, uint32_t turn, const char *move);
    // Once, and only while a question is unanswered. The program is dead by then. `why` is plain,
    // in a beginner's words, and at most MAX_DETAIL_CHARACTERS long.
    void (*failed)(void *context, Fault fault, const char *why);
    // After brain_finish: the program has gone, and the log is whole.
    void (*finished)(void *context);
} BrainHandlers;

// A program that cannot be started fails at its first question, as FAULT_CRASHED.
Brain *brain_start(struct event_base *loop, const BrainOptions *options,
                   const BrainHandlers *handlers, void *context);
// Kills the program at once.
void brain_free(Brain *brain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Brain, brain_free)

// Questions wait in line; the program gets each when it has answered the one before.
void brain_ask(Brain *brain, const Question *question);
// Somebody else's clock has run out. If a question is unanswered this returns true, finds out
// why (a missing flush, say), and calls `failed` within a second.
bool brain_time_out(Brain *brain);
// Ends the program's input, gives it a moment to exit, and calls `finished`.
void brain_finish(Brain *brain);

// For an answer that the server refused: what it was, the legal ones, and a hint. Caller frees.
char *brain_explain_illegal(const Brain *brain);
// After `failed`: NULL, or how this machine was at fault and not the program.
const char *brain_machine_failure(const Brain *brain);
// It belongs to the brain.
const BrainLog *brain_log(const Brain *brain);
// NULL if there were none. They belong to the brain.
const BotErrors *brain_errors(const Brain *brain);
BrainTimes brain_times(const Brain *brain);
