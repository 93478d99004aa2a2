// Runs strangers' programs under bubblewrap: no network, no files but the system's and their own,
// and the caps in bot/limits.h.
#pragma once

#include "common/brain/brain.h"

typedef struct Sandbox Sandbox;

// Tries the sandbox once. The error says why it cannot start, and names --no-sandbox.
Sandbox *sandbox_open(GError **error);
// After every bot that uses it.
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)
