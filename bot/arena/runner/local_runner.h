// Plays jobs on this machine, for every command.
#pragma once

#include "bot/arena/runner/named_seats.h"
#include "bot/arena/runner/runner.h"

// What it points to outlives the runner.
typedef struct {
    int jobs;         // no more bots than this think at once
    Sandbox *sandbox; // NULL for none
    bool echo_logs;   // copy what programs print to our stderr

    // For an audience, games are public matches, one at a time and at this pace.
    bool has_audience;
    Pace pace;
    const char *organiser; // the name in which it asks for those matches
    // With an audience: a room's server to play on. NULL starts a private one.
    const char *server, *room_password;
    bool no_tls;
} LocalRunnerOptions;

// It has no room until it has logged in to its server. It plays at least `jobs` games with programs
// at a time, or many more of built-in bots alone, but never both kinds at once.
Runner *local_runner_new(struct event_base *loop, const LocalRunnerOptions *options,
                         GError **error);
// Its connection, once it has had room.
Link *local_runner_link(const Runner *runner);

// The processors that this process may use.
int local_runner_default_jobs(void);
