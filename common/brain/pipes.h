// Our ends of a program's stdin, stdout and stderr. They know of lines, but not of turns or clocks.
#pragma once

#include <event2/event.h>
#include <stdbool.h>

#include "common/brain/log.h"

// Changed only by these functions. The descriptors belong to the process.
typedef struct {
    GString *unsent; // for its input
    GString *unread; // from its output; reading pauses at MAX_ANSWER_LINE_BYTES
    bool output_ended;

    int input, output, errors;
    struct event *can_write, *has_output, *has_errors, *changed;
    size_t written; // to its input, in all
    bool has_exited, was_held_up;
    BrainLog *log;
    uint32_t turn;
    size_t echo_room;
} Pipes;

// `changed` is made active when there is new output. The log gets stderr, and must outlive them.
Pipes *pipes_new(BrainLog *log, bool echo_log, struct event *changed);
void pipes_free(Pipes *pipes);
void pipes_open(Pipes *pipes, int input, int output, int errors);
// Takes in the last of its output, as the program has gone.
void pipes_note_exit(Pipes *pipes);
// These come before the descriptors are closed. The first is false if it was done already.
bool pipes_close_input(Pipes *pipes);
void pipes_close(Pipes *pipes);
// What it writes to stderr from now on is dropped.
void pipes_close_log(Pipes *pipes);

// What it prints from now on belongs to this turn.
void pipes_set_turn(Pipes *pipes, uint32_t turn);
void pipes_send(Pipes *pipes, const char *bytes, size_t size);
bool pipes_has_read_all(const Pipes *pipes);
bool pipes_has_read_any(const Pipes *pipes);

// Reads what has come, without waiting for the loop to notice it.
void pipes_read(Pipes *pipes);
// Reads and writes what it can. True if a full pipe has held the program up since the last call.
bool pipes_catch_up(Pipes *pipes);
bool pipes_has_line(const Pipes *pipes);
// Moves the next whole line, without its newline, into `line`.
bool pipes_take_line(Pipes *pipes, GString *line);
