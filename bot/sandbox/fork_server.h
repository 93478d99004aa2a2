// A Python that waits inside a sandbox and forks for each game, as starting one costs more than
// most games. It serves every entrant and reads nothing of any; fork_server.py walls in each fork.
#pragma once

#include "bot/sandbox/sandbox_request.h"
#include "common/brain/brain_options.h"

typedef struct ForkServer ForkServer;

// It blocks until the server has tried a fork. NULL if that fails, as where a sandbox may make no
// namespaces of its own.
ForkServer *fork_server_start(const char *bubblewrap, bool with_numpy);
void fork_server_free(ForkServer *server);
bool fork_server_is_alive(const ForkServer *server);

// For the programs that it starts. Its socket is a copy, which the caller closes; it is -1 on
// failure.
BrainGuard fork_server_new_guard(const ForkServer *server);
// The arguments of such a program, from a request that has `python_arguments`. The caller frees
// them.
GStrv fork_server_arguments(const SandboxRequest *request);
