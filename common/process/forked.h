// A program that a fork server starts for us: our side of what bot/sandbox/fork_server.py speaks.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <sys/types.h>

typedef struct Forked Forked;

typedef struct {
    int server;                 // its socket
    const char *const *request; // the words that tell it what to run
    uid_t user;                 // that it runs as, who must own the pipes to open /dev/stdin
    // `failure` is NULL, or says why there is no status. It may free the program.
    void (*exited)(void *context, int wait_status, const char *failure);
    void *context;
} ForkedOptions;

Forked *forked_start(struct event_base *loop, const ForkedOptions *options, GError **error);
// The program and all that it has started are killed, without our waiting for that.
void forked_free(Forked *forked);

// Our non-blocking end of the pipe to its stdin, stdout or stderr, by that descriptor's number.
int forked_stream(const Forked *forked, int stream);
void forked_close_input(Forked *forked);
// The top of its process tree, or 0 while there is none.
pid_t forked_root(const Forked *forked);
