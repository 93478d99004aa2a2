// Plays jobs on this machine, on a private server of its own.
#pragma once

#include "bot/arena/runner/runner.h"

typedef struct {
    int jobs;         // no more bots than this think at once
    Sandbox *sandbox; // NULL for none; it must outlive the pool
    bool echo_logs;   // copy what programs print to our stderr
} LocalRunnerOptions;

// It has no room until it has logged in to its server. It plays at least `jobs` games with programs
// at a time, or many more of built-in bots alone, but never both kinds at once.
Runner *local_runner_new(struct event_base *loop, const LocalRunnerOptions *options,
                         GError **error);

// The processors that this process may use.
int local_runner_default_jobs(void);
