// Runs strangers' programs under bubblewrap: no network, no files but the system's and their own,
// and the caps in bot/sandbox/limits.h.
#pragma once

#include "common/brain/brain.h"

typedef struct Sandbox Sandbox;

// Tries the sandbox once. The error says why it cannot start, and names --no-sandbox.
Sandbox *sandbox_open(GError **error);
// After every bot that uses it.
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

// Where a sandboxed program finds its own files, and those that Parlor adds.
#define SANDBOX_HOME "/bot"
#define SANDBOX_TOOLS "/parlor"
#define SANDBOX_PATH "/usr/local/bin:/usr/bin:/bin"

// The folders are from the workspace, and each may be NULL.
typedef struct {
    const char *const *command;
    const char *home, *tools;
    bool writes_tools; // for the compiler
} SandboxRequest;

// One program's place in the sandbox.
typedef struct SandboxCell SandboxCell;

// Sets the options' arguments, environment, folder and guard, which belong to the cell.
SandboxCell *sandbox_cell_new(const Sandbox *sandbox, const SandboxRequest *request,
                              BrainOptions *options);
// After its program has been killed, as it waits for the last process to go.
void sandbox_cell_free(SandboxCell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SandboxCell, sandbox_cell_free)

// The path of a program on SANDBOX_PATH, or NULL. The caller frees it.
char *sandbox_find_program(const char *name);
