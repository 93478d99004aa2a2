// The process behind a brain: starting it, measuring it, and telling how it ended.
#pragma once

#include "common/brain/brain_options.h"
#include "common/brain/pipes.h"
#include "common/process/fair_clock.h"

typedef struct BrainProcess BrainProcess;

typedef struct {
    bool exited;
    int wait_status;
    // NULL, or how the machine kept it from starting, going on or being timed.
    char *machine_failure;
} BrainProcessState;

// `changed` is made active when there is new output, or the process ends. The log, which gets the
// program's stderr, must outlive the process.
BrainProcess *brain_process_new(struct event_base *loop, const BrainOptions *options, BrainLog *log,
                                struct event *changed);
void brain_process_free(BrainProcess *process);
// Both belong to the process.
Pipes *brain_process_pipes(const BrainProcess *process);
const BrainProcessState *brain_process_state(const BrainProcess *process);

// Does nothing the second time.
bool brain_process_start(BrainProcess *process, GError **error);
void brain_process_close_input(BrainProcess *process);
void brain_process_kill(BrainProcess *process);

// The top of its process tree, or 0 while there is none.
pid_t brain_process_root(const BrainProcess *process);
// Gives the clock a reading, and reads what has come. With `line_ends_turn`, it is not charged for
// sleeping after a line of output. False after a `machine_failure`.
bool brain_process_read_clock(BrainProcess *process, FairClock *clock, bool line_ends_turn);
// Whether it has closed its stdout, though bubblewrap's own processes keep the pipe open.
bool brain_process_has_hidden_output_end(const BrainProcess *process);
// For one that has failed: sets `machine_failure` if its end was the machine's doing.
void brain_process_examine_end(BrainProcess *process, const char *last_words);

// The environment that a bot program gets, made from `base` (NULL is ours). The caller frees it.
GStrv brain_process_environment(const char *const *base);
