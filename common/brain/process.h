// The process behind a brain, and its three pipes. It knows of lines, but not of turns or clocks.
#pragma once

#include "common/brain/brain_options.h"
#include "common/brain/log.h"

typedef struct BrainProcess BrainProcess;

// Made by brain_process_new, changed only by these functions.
typedef struct {
    GString *unsent; // for its input
    GString *unread; // from its output; reading pauses at MAX_ANSWER_LINE_BYTES
    bool output_ended;
    bool exited;
    int wait_status;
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

// What it prints from now on belongs to this turn.
void brain_process_set_turn(BrainProcess *process, uint32_t turn);
void brain_process_send(BrainProcess *process, const char *bytes, size_t size);
bool brain_process_has_read_all(const BrainProcess *process);
void brain_process_close_input(BrainProcess *process);
// What it writes to stderr from now on is dropped.
void brain_process_close_log(BrainProcess *process);

// Reads what has come, without waiting for the loop to notice it.
void brain_process_read(BrainProcess *process);
// Moves the next whole line, without its newline, into `line`.
bool brain_process_take_line(BrainProcess *process, GString *line);

// The environment that a bot program gets, made from `base` (NULL is ours). The caller frees it.
GStrv brain_process_environment(const char *const *base);
