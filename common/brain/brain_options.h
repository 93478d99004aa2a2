// How a bot program is started, guarded and timed.
#pragma once

#include "common/brain/thinking_slots.h"
#include "common/rules/game.h"

// What a sandbox adds to a brain.
typedef struct {
    void (*prepare)(void *context); // as in ChildOptions
    // Called every `watch_ms`, with all the time that the program has been granted so far. If it
    // has passed a limit, returns the fault and a sentence that the brain frees.
    Fault (*watch)(void *context, int64_t granted_ms, char **why);
    int watch_ms;
    // Given the program's last line of errors, returns NULL or a static sentence on the rule that
    // it met.
    const char *(*explain)(const char *last_error);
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
    // Unless both are 0, the brain keeps the clock, and fails with FAULT_TIMEOUT.
    int move_ms, bank_ms;
    bool echo_log; // also copy what the log keeps to our stderr, as it comes
} BrainOptions;
