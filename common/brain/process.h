// The process behind a brain, and its three pipes. It knows of lines, but not of turns or clocks.
#pragma once

#include "common/brain/brain_options.h"
#include "common/brain/log.h"
#include "common/process/fair_clock.h"

typedef struct BrainProcess BrainProcess;

// Made by brain_process_new, changed only by these functions.
typedef struct {
    GString *unsent; // for its input
    GString *unread; // from its output; reading pauses at MAX_ANSWER_LINE_BYTES
    bool output_ended;
    bool exited;
    int wait_status;
    char
        *machine_failure; // NULL, or how the machine kept it from starting, going on or being timed
    bool was_held_up;     // by a full pipe, since it was last measured
} BrainPipes;

// `changed` is made active when there is new output, or the process ends. The log, which gets the
// program's stderr, must outlive the process.
BrainProcess *brain_process_new(struct event_base *loop, const BrainOptions *options, BrainLog *log,
                                struct event *changed);
void brain_process_free(BrainProcess *process);

// Does nothing the second time.
bool brain_process_start(BrainProcess *process, GError **error);
void brain_process_kill(BrainProcess *process);
const BrainPipes *brain_process_pipes(const BrainProcess *process);

// The top of its process tree, or 0 while there is none.
pid_t brain_process_root(const BrainProcess *process);
// Gives the clock a reading, and reads what has come. With `line_ends_turn`, it is not charged for
// sleeping after a line of output. False after a `machine_failure`.
bool brain_process_read_clock(BrainProcess *process, FairClock *clock, bool line_ends_turn);
// For one that has failed: sets `machine_failure` if its end was the machine's doing.
void brain_process_examine_end(BrainProcess *process, const char *last_words);

// What it prints from now on belongs to this turn.
void brain_process_set_turn(BrainProcess *process, uint32_t turn);
void brain_process_send(BrainProcess *process, const char *bytes, size_t size);
bool brain_process_has_read_all(const BrainProcess *process);
bool brain_process_has_read_any(const BrainProcess *process);
// Whether it has closed its stdout, though bubblewrap's own processes keep the pipe open.
bool brain_process_has_hidden_output_end(const BrainProcess *process);
void brain_process_close_input(BrainProcess *process);
// What it writes to stderr from now on is dropped.
void brain_process_close_log(BrainProcess *process);

// Reads what has come, without waiting for the loop to notice it.
void brain_process_read(BrainProcess *process);
bool brain_process_has_line(const BrainProcess *process);
// Moves the next whole line, without its newline, into `line`.
bool brain_process_take_line(BrainProcess *process, GString *line);

// The environment that a bot program gets, made from `base` (NULL is ours). The caller frees it.
GStrv brain_process_environment(const char *const *base);
