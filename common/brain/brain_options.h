// How a bot program is started, guarded and timed.
#pragma once

#include <sys/types.h>

#include "common/process/process_tree.h"
#include "common/process/thinking_slots.h"
#include "common/rules/game.h"

// What a sandbox adds to a brain.
typedef struct {
    int failure;                    // 0, or the errno for which the sandbox could not be set up
    void (*prepare)(void *context); // as in ChildOptions
    // Called every `watch_ms`, with the top of the program's process tree and all the time that it
    // has been granted so far. If it has passed a limit, returns the fault and a sentence that the
    // brain frees. `reading` is NULL, or what that tree has just been measured to use.
    Fault (*watch)(void *context, pid_t root, const TreeUsage *reading, int64_t granted_ms,
                   char **why);
    int watch_ms;
    // Given the program's last line of errors, returns NULL or a static sentence on the rule that
    // it met.
    const char *(*explain)(const char *last_error);
    // Optional. Once the sandbox has exited: whether it got as far as starting the program.
    bool (*has_started)(void *context);
    // Unless this is 0, the arguments are a request to the fork server on this socket.
    int fork_server;
    uid_t user;                    // that such a program runs as
    const int *shared_descriptors; // as in ChildOptions
    size_t shared_descriptor_count;
    void *context;
} BrainGuard;

// All but the arguments may be left out. The texts and lists are copied.
typedef struct {
    const char *const *arguments;
    const char *const *environment; // NULL is ours. PARLOR_* variables are always kept from it.
    const char *folder;
    const BrainGuard *guard; // must outlive the brain
    // With slots, the program starts at its first question and thinks only while it has one.
    ThinkingSlots *slots;
    // Unless both are 0, the brain keeps a fair clock, and fails with FAULT_TIMEOUT.
    int move_ms, bank_ms;
    bool short_views; // it is our own module for course brains, which reads short questions
    bool echo_log;    // also copy what the log keeps to our stderr, as it comes
} BrainOptions;
