// Starts a program under a keeper: a small process that adopts the program's orphans, so that its
// whole tree can be measured, and kills them all when the program or we end, however we end.
#pragma once

#include "common/base/child.h"

// The child is the keeper, which ends with the program's status.
Child *keeper_start(struct event_base *loop, const ChildOptions *options, GError **error);
// Before child_free. It blocks until the tree has gone.
void keeper_stop(Child *keeper);
