// The sandbox's rules, and what an entrant is told on meeting one.
#pragma once

#include "common/process/process_tree.h"
#include "common/rules/game.h"

// As `watch` in BrainGuard. `first_process` is as for usage_measure.
Fault rules_check(int first_process, const TreeUsage *reading, int64_t granted_ms, char **why);
// As `explain` in BrainGuard.
const char *rules_explain(const char *last_error);
