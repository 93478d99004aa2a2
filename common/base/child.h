// A child process on a libevent loop. It has its own process group, and dies with its parent.
#pragma once

#include <event2/event.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Child Child;

typedef struct {
    const char *const *arguments;   // the first is a path, or is looked up on PATH
    const char *const *environment; // NULL inherits
    const char *folder;             // NULL inherits
    // With no pipe, input and output are /dev/null and errors go where ours do.
    bool pipe_input, pipe_output, pipe_errors;
    const int *shared_descriptors; // become 3, 4 and so on in the child
    size_t shared_descriptor_count;
    void (*prepare)(void *context); // optional; runs in the child
    void (*before_exec)(void);      // optional; runs there last, and may fork
    // Optional. The rest of the group is dead by then. It may free the child.
    void (*exited)(Child *child, int wait_status, void *context);
    void *context;
} ChildOptions;

// The loop may be NULL if there is no `exited`.
Child *child_start(struct event_base *loop, const ChildOptions *options, GError **error);
// Kills the whole group if it still runs, reaps the child and closes the pipes.
void child_free(Child *child);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Child, child_free)
// Sends SIGTERM, and blocks until the child ends or the time is up.
void child_ask_to_stop(Child *child, int wait_ms);

GPid child_id(const Child *child);
// Our non-blocking ends of the pipes, which the child object owns; -1 where there is none.
int child_input(const Child *child);
int child_output(const Child *child);
int child_errors(const Child *child);
void child_close_input(Child *child);

// Such as "exited with status 3" or "was killed by signal 11 (Segmentation fault)". Caller frees.
char *child_describe_status(int wait_status);
// One of Parlor's programs: beside the running one, or else on PATH. The caller frees the path.
char *child_find_program(const char *name, GError **error);

// Before an exec: the next program must not inherit the signals that ours ignore.
void child_restore_signals(void);
