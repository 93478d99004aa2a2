// One run of bubblewrap: its arguments, and what it reports.
#pragma once

#include "bot/sandbox/sandbox_request.h"
#include "common/base/child.h"
#include "common/brain/brain_options.h"

typedef struct Bubblewrap Bubblewrap;

// Sets the options' arguments, environment, folder and guard, which belong to the run. With a
// `fork_socket` other than 0 the command is a fork server, and finds it as FORK_SOCKET_INSIDE.
Bubblewrap *bubblewrap_new(const char *program, const SandboxRequest *request, int fork_socket,
                           BrainOptions *options);
// After its program has been killed, as it waits for the last process to go.
void bubblewrap_free(Bubblewrap *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bubblewrap, bubblewrap_free)

enum {
    FORK_SOCKET_INSIDE = 5
};

// For a command that is no bot: starts it with those options, and blocks until it prints something.
// The error holds what it wrote to stderr instead.
Child *bubblewrap_start(const BrainOptions *options, GError **error);
// Our id for the sandbox's process 1; 0 until bubblewrap has told it.
pid_t bubblewrap_first_process(Bubblewrap *run);
