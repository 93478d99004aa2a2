// What to run in the sandbox, and where it finds its files there.
#pragma once

#include <stdbool.h>

// Where a sandboxed program finds its own files, and those that Parlor adds.
#define SANDBOX_HOME "/bot"
#define SANDBOX_TOOLS "/parlor"
#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

// The folders are from the workspace, and each may be NULL.
typedef struct {
    const char *const *command;
    const char *home, *tools;
    bool writes_tools; // for the compiler

    // For a command that only runs Python, which a fork server does at less cost: the script in
    // `home`, which starts in its own folder, or the course's module, and then the arguments.
    const char *const *python_arguments;
    bool wants_numpy;
} SandboxRequest;
