// Runs strangers' programs under bubblewrap: no network, no files but the system's and their own,
// and the caps in bot/sandbox/limits.h.
#pragma once

#include "bot/sandbox/sandbox_request.h"
#include "common/brain/brain.h"

#define SANDBOX_WAY_OUT                                                                            \
    "--no-sandbox runs the entrants without it, with all of your rights; use it only if you "      \
    "trust them."

typedef struct Sandbox Sandbox;

// Tries the sandbox once, and that it can be measured. The error says why it cannot start, and
// ends with SANDBOX_WAY_OUT unless the cause is only a ulimit.
Sandbox *sandbox_open(GError **error);
// Ends its warm Pythons, unless a program needs one. They start again when one does.
void sandbox_rest(Sandbox *sandbox);
// After every bot that uses it.
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

// One program's place in the sandbox.
typedef struct SandboxCell SandboxCell;

// Sets the options' arguments, environment, folder and guard, which belong to the cell.
SandboxCell *sandbox_cell_new(Sandbox *sandbox, const SandboxRequest *request,
                              BrainOptions *options);
// After its program has been killed, as it waits for the last process to go.
void sandbox_cell_free(SandboxCell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SandboxCell, sandbox_cell_free)
